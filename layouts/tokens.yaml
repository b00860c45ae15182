# The token that `printkit cards` makes for a round, hex or small size: a picture, a name and a line of figures.
use: card-parts
title: "{{ deck.name }}"
style: card
document:
  - margin: "{{ {'ellipse': '16% 15%', 'hexagon': '13% 19%', 'rectangle': '11%'}[deck.outline] }}"
    size: "{{ deck.height / 6.4 }}"
    shrink: 0.2
    align: centre
    valign: middle
    leading: 1.02
    backdrop:
      - {shape: "{{ deck.outline }}", fill: "{{ face.colour }}", stroke: none, x: 50%, y: 50%, anchor: centre,
         width: "100% + {{ 2 * deck.bleed * deck.width / deck.height }}", height: "100% + {{ 2 * deck.bleed }}"}
      - {shape: "{{ deck.outline }}", fill: white, stroke: none, x: 6%, y: 6%, width: 88%, height: 88%}
    page:
      - {image: "{{ face.picture }}", grow: 1, height: 30%, colour: "{{ face.shade }}", alt: "{{ face.title }}"}
      - {text: "{{ face.symbol }}", size: 2.2em, colour: "{{ face.shade }}"}
      - text: "{{ face.title }}"
        style: card-token
        colour: "{{ face.shade }}"
        size: "{{ 2.6 if face.title_letters <= 3 and not (face.picture or face.symbol) else 1 }}em"
        lines: "{{ min(3, face.title | wordcount) or 1 }}"
      - if: face.cost or face.stats
        size: 0.8em
        padding: 0 6%
        text:
          - {if: face.cost, text: "{{ face.cost }} ", style: strong}
          - repeat: face.stats
            as: stats
            group: [{repeat: stats, text: "{{ item.label ~ ' ' if item.label }}**{{ item.value }}** "}]
  - part: card-back
