# A spell or item card: a name, a grid of properties, and room for long rules. Any art is cropped to a shallow window.
use: card-designs
title: "{{ deck.name }}"
style: card
margin: 0
document:
  - let:
      unit: "{{ deck.height / 100 }}"
      has_window: "{{ deck.has_pictures and not face.is_continuation }}"
      property_rows: "{{ 0 if face.is_continuation else (face.properties | length + 1) // 2 }}"
    size: "{{ 0.3 + 0.6 * min(deck.width, 0.8 * deck.height) / 180 }}em"
    fill: "{{ face.colour }}"
    padding: "{{ 4 * unit }} {{ 4 * unit }} 0"
    page:
      - style: design-sheet
        height: "{{ 88.4 * unit }}"
        column:
          - padding: "0 {{ 1.2 * unit }} 0 {{ 2 * unit }}"
            column: [{part: card-title-bar, with: {height: "{{ 9.4 * unit }}", tone: "{{ face.shade }}"}}]
          - text: "{{ face.type }}"
            if: deck.has_types
            style: design-type
            height: "{{ 5 * unit }}"
            fill: "{{ face.colour }}"
            colour: "{{ face.contrast }}"
          - {if: has_window, part: card-window, with: {height: "{{ 23 * unit }}", edge: none}}
          - repeat: range(property_rows)
            as: row_index
            height: "{{ 9.6 * unit }}"
            border: 0.5
            sides: bottom
            border-colour: "{{ face.colour }}"
            divider: 0.5
            gap: 1mm
            row:
              - repeat: face.properties[2 * row_index:2 * row_index + 2]
                style: design-property
                column:
                  - {text: "{{ item.label }}", style: design-label, colour: "{{ face.shade }}"}
                  - {text: "{{ item.value or '–' }}", lines: 1}
          - height: "{{ (79 - 5 * deck.has_types - 23 * has_window - 9.6 * property_rows) * unit }}"
            padding: 1.6mm 2mm 1mm
            shrink: 0.5
            column: [{part: card-copy, with: {details: "{{ face.long_details }}"}}]
      - {part: card-foot, with: {height: "{{ 4.4 * unit }}", tone: "{{ face.contrast }}"}}
  - part: card-back
