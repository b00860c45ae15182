# A card in a frame of its type's colour. The art is cropped to one window, and the text starts at one height.
use: card-designs
title: "{{ deck.name }}"
style: card
margin: 0
document:
  - let:
      unit: "{{ deck.height / 100 }}"
      has_window: "{{ deck.has_pictures and not face.is_continuation }}"
      foot: "{{ 9.5 * face.stats | length }}"
    size: "{{ 0.35 + 0.6 * min(deck.width, 0.8 * deck.height) / 180 }}em"
    fill: "{{ face.colour }}"
    padding: "{{ 3.6 * unit }} {{ 4 * unit }} 0"
    page:
      - {part: card-title-bar, with: {height: "{{ 9.4 * unit }}", tone: "{{ face.contrast }}"}}
      - if: has_window
        part: card-window
        with: {height: "{{ 40 * unit }}", edge: "#d9c58f"}
      - text: "{{ face.type }}"
        if: deck.has_types
        style: design-type
        height: "{{ 5.6 * unit }}"
        colour: "{{ face.contrast }}"
      - {space: "{{ 1.4 * unit }}", if: not deck.has_types}
      - style: design-panel
        height: "{{ (80 - 40 * has_window - (5.6 if deck.has_types else 1.4) - foot) * unit }}"
        column: [part: card-copy]
      - {part: card-stat-rows, with: {height: "{{ 9.5 * unit }}", tone: "{{ face.contrast }}"}}
      - {part: card-foot, with: {height: "{{ 4 * unit }}", tone: "{{ face.contrast }}"}}
  - part: card-back
