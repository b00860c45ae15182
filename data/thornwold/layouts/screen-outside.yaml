# The players' side of the screen. It gives away nothing.
use: house
title: "{{ game.title }}: the outside of the screen"
page-size: landscape
margin: 12mm 14mm
size: 15pt
shrink: 0.7
document:
  - page:
      - part: briar
      - grow: 1
        gap: 8mm
        row:
          - {column: [{image: art/dowager.svg, grow: 1, alt: An ancient thorn tree in blossom.}]}
          - valign: middle
            column:
              - {heading: "{{ game.title }}", style: masthead, size: 62pt, level: 1}
              - {text: "{{ game.pitch }}", italic: yes, size: 1.1em, before: 2mm, after: 5mm}
              - {part: head, with: {title: Prices in Latchgate}}
              - abreast: 1
                size: 0.93em
                table:
                  - {repeat: game.prices, as: "thing, price", row: ["{{ thing }}", {text: "{{ price }}", style: die, align: right}]}
      - part: briar
  - repeat: regions
    as: key, region
    page:
      - {image: "art/{{ key }}.svg", width: 100%, alt: "{{ region.name }}", before: 0}
      - {space: , grow: 1}
      - {heading: "{{ region.name }}", style: masthead, size: 44pt, colour: "{{ key }}", align: centre, level: 1}
      - {text: "{{ region.senses }}", italic: yes, align: centre, size: 1.15em, before: 1mm}
      - {space: 3mm, grow: 1}
      - {gap: 12mm, divider: 0.5, row: [{repeat: region.known, text: "{{ item }}", align: centre, valign: middle}]}
      - {space: 3mm, grow: 1}
      - part: briar
