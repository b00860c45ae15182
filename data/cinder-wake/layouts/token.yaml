use: house
title: "{{ game.title }}: tokens"
page-size: "round:24mm"
margin: 3.6mm 3mm 5mm
document:
  - colour: "{{ 'white' if card.solid | yes else card.ink }}"
    backdrop:
      - {shape: ellipse, x: 5%, y: 5%, width: 90%, height: 90%, stroke: "{{ card.ink }}", thickness: 1.2,
         fill: "{{ card.ink if card.solid | yes else 'none' }}"}
    page:
      - {image: "art/{{ card.badge }}.svg", grow: 1, before: 0, after: 0.3mm, decoration: yes}
      - {text: "{{ card.name }}", size: 7.5pt, bold: yes, align: centre, lines: 1}
