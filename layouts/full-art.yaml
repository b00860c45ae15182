# A card whose art covers it from edge to edge, with the title above and the text on a panel below.
use: card-designs
title: "{{ deck.name }}"
style: card
margin: 0
document:
  - let:
      unit: "{{ deck.height / 100 }}"
      foot: "{{ 9.5 * face.stats | length + (4 if face.footer else 0) }}"
      type_height: "{{ 5.6 if deck.has_types else 0 }}"
      copy: "{{ 81 - type_height - foot if face.is_continuation else max(12, 35.5 - foot) if deck.has_text else 0 }}"
    size: "{{ 0.35 + 0.6 * min(deck.width, 0.8 * deck.height) / 180 }}em"
    padding: "{{ 4 * unit }} {{ 4 * unit }} 0"
    backdrop:
      - {shape: rectangle, fill: "{{ face.colour }}", stroke: none, x: 50%, y: 50%, anchor: centre,
         width: "100% + {{ 2 * deck.bleed }}", height: "100% + {{ 2 * deck.bleed }}"}
      - {image: "{{ face.picture }}", fit: cover, focus: "{{ face.focus }}", alt: "{{ face.title }}", colour: "{{ face.contrast }}",
         x: 50%, y: 50%, anchor: centre, width: "100% + {{ 2 * deck.bleed }}", height: "100% + {{ 2 * deck.bleed }}"}
    page:
      - if: face.title or face.cost or face.part
        style: design-plate
        padding: "0 {{ 0.8 * unit }} 0 {{ 1.6 * unit }}"
        column: [{part: card-title-bar, with: {height: "{{ 9.4 * unit }}", tone: white}}]
      - {text: "{{ face.symbol }}", grow: 1, size: 6em, align: centre, valign: middle, colour: "{{ face.contrast }}", if: face.symbol}
      - {column: , grow: 1, if: not face.symbol}
      - if: copy or type_height or foot
        style: design-plate
        column:
          - text: "{{ face.type }}"
            if: type_height
            style: design-type
            height: "{{ type_height * unit }}"
            fill: "{{ face.colour }}"
            radius: 1.2mm
            colour: "{{ face.contrast }}"
          - if: copy
            height: "{{ copy * unit }}"
            padding: 1.4mm 2.2mm 0.6mm
            shrink: 0.5
            column: [{part: card-copy, with: {tone: white, soft: "#e6dfd0"}}]
          - {part: card-stat-rows, with: {height: "{{ 9.5 * unit }}", tone: white}}
          - {if: face.footer, part: card-foot, with: {height: "{{ 4 * unit }}", tone: "#e6dfd0"}}
      - {space: "{{ 4 * unit }}"}
  - part: card-back
