# The card that `printkit cards` makes from any columns. A copy is a good start for a layout of your own.
use: card-parts
title: "{{ deck.name }}"
style: card
margin: 3.5mm
shrink: 0.5
document:
  - size: "{{ 0.4 + 0.6 * min(deck.width, 0.8 * deck.height) / 180 }}em"
    page:
      - grow: 1
        style: card-frame
        border-colour: "{{ face.colour }}"
        column:
          - if: face.cost or face.part or (face.title and face.has_body)
            style: card-head
            fill: "{{ face.colour }}"
            colour: "{{ face.contrast }}"
            row:
              - {text: "{{ face.title if face.has_body }}", style: card-title}
              - {if: face.part, text: "{{ face.part }}", grow: 0, size: 0.9em, valign: middle}
              - {if: face.cost, text: "{{ face.cost }}", style: card-cost, colour: "{{ face.shade }}"}
          - {if: face.type, text: "{{ face.type }}", style: card-type, colour: "{{ face.shade }}"}
          - {image: "{{ face.picture }}", style: card-picture, colour: "{{ face.shade }}", alt: "{{ face.title }}"}
          - style: card-body
            grow: "{{ '' if face.picture else 1 }}"
            if: face.letters or face.symbol or not face.has_body
            size: "{{ 1 if face.picture or face.letters >= 110 else 1.2 if face.title else 1.5 }}em"
            align: "{{ 'centre' if face.letters < 150 and face.text | length < 2 else 'left' }}"
            column:
              - if: not face.has_body
                let: {dye: "{{ face.shade }}"}
                colour: "{{ dye }}"
                group:
                  - part: card-ornament
                  - {text: "{{ face.title }}", style: card-name, lines: "{{ min(6, face.title | wordcount) or 1 }}",
                     size: "{{ '4em' if face.title_letters <= 2 }}"}
                  - {part: card-ornament, with: {turned: yes}}
              - {if: face.symbol, text: "{{ face.symbol }}", style: card-symbol, colour: "{{ face.shade }}"}
              - if: face.has_body and face.letters < 110 and not (face.picture or face.symbol) and deck.height > 200
                part: card-ornament
                with: {dye: "{{ face.shade }}"}
                colour: "{{ face.shade }}"
              - {repeat: face.text, text: "{{ item }}", style: card-text}
              - {if: face.flavour, text: "{{ face.flavour }}", style: card-flavour}
              - repeat: face.details
                style: card-detail
                text: [{if: item.label, text: "{{ item.label }} ", style: card-label}, "{{ item.value }}"]
          - repeat: face.stats
            as: stats
            style: card-stats
            border-colour: "{{ face.colour }}"
            row:
              - repeat: stats
                grow: "{{ item.share }}"
                column:
                  - {text: "{{ item.value }}", style: card-stat, colour: "{{ face.shade }}"}
                  - {text: "{{ item.label }}", style: card-stat-label}
          - {if: face.footer, text: "{{ face.footer }}", style: card-footer}
  - part: card-back
