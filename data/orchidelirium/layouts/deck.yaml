# One of the 52 playing cards, from `card.suit` and `card.rank`: its belonging above, and its six seeds below.
title: "{{ pack.name }}: the deck"
page-size: poker
font: garamond # in any theme: the seeds would not fit in a wider face
size: 10pt
leading: 1.2
figures: lining
let:
  suit: "{{ suits[card.suit] }}"
  dye: "{{ 'red' if suit.red | yes else 'ink' }}"
  large: "{{ edition == 'large-print' }}"
  courts: {J: ♞, Q: ♛, K: ♚}
  # Where the pips go, across and down, from 0 to 100.
  pips:
    2: [[50, 0], [50, 100]]
    3: [[50, 0], [50, 50], [50, 100]]
    4: [[0, 0], [100, 0], [0, 100], [100, 100]]
    5: [[0, 0], [100, 0], [50, 50], [0, 100], [100, 100]]
    6: [[0, 0], [100, 0], [0, 50], [100, 50], [0, 100], [100, 100]]
    7: [[0, 0], [100, 0], [50, 25], [0, 50], [100, 50], [0, 100], [100, 100]]
    8: [[0, 0], [100, 0], [50, 25], [0, 50], [100, 50], [50, 75], [0, 100], [100, 100]]
    9: [[0, 0], [100, 0], [0, 33], [100, 33], [50, 50], [0, 67], [100, 67], [0, 100], [100, 100]]
    10: [[0, 0], [100, 0], [50, 17], [0, 33], [100, 33], [0, 67], [100, 67], [50, 83], [0, 100], [100, 100]]

styles:
  index: {width: 5.2mm, anchor: top, align: centre, leading: 0.95, size: 15pt, tracking: -30}
  name: {font: title, bold: yes, size: 11.5pt, leading: 1.1, lines: 1, shrink: 0.6}
  gloss: {italic: yes, size: 8.5pt, leading: 1.1, lines: 2}
  class: {caps: small, tracking: 70, size: 7.5pt, colour: second, lines: 1}

parts:
  index:
    - {text: "{{ card.rank }}", bold: yes, lines: 1, shrink: 0.6}
    - {text: "{{ suit.symbol }}", font: symbols, size: 13pt, before: 0.8mm}

document:
  - margin: 4.5mm 10.3mm
    border: 0.7
    double: 1.5
    border-colour: second
    padding: 2mm 1.7mm 1.9mm
    align: centre
    backdrop:
      - {column: [{part: index}], style: index, colour: "{{ dye }}", x: 5.5mm, y: 4.3mm}
      - {column: [{part: index}], style: index, colour: "{{ dye }}", x: 100% - 5.5mm, y: 100% - 4.3mm, rotate: 180}
    page:
      - if: card.rank == 'A'
        group:
          - {text: An orchid, style: class}
          - {text: "{{ suit.secret }}", style: name, colour: "{{ dye }}"}
          - {image: "art/orchid-{{ card.suit }}-small.svg", alt: An orchid, grow: 1, before: 1.5mm, after: 1.5mm}
          - {text: "It has an adversary, and takes three successful actions at least.", style: gloss, lines: 3}
      - if: card.rank != 'A'
        let: {belonging: "{{ belongings[card.suit].get(card.rank) }}"}
        group:
          - {text: "{{ suit.belongings }}", style: class}
          - {text: "{{ belonging.name }}", style: name, colour: "{{ dye }}"}
          - {text: "{{ belonging.gloss }}", style: gloss}
          - grow: 1
            padding: 6mm 10mm 5.8mm
            colour: "{{ dye }}"
            font: symbols
            canvas:
              - {repeat: "pips.get(card.rank, [])", as: "across, down", text: "{{ suit.symbol }}", size: "{{ 20 if large else 25 }}pt",
                 x: "{{ across }}%", y: "{{ down }}%", anchor: centre, rotate: "{{ 180 * (down > 50) }}"}
              - if: card.rank in courts
                anchor: centre
                group:
                  - {text: "{{ courts[card.rank] }}", size: 58pt, x: 50%, y: 55%}
                  - {text: "{{ suit.symbol }}", size: 19pt, x: -4.5mm, y: 0}
                  - {text: "{{ suit.symbol }}", size: 19pt, x: 100% + 4.5mm, y: 100%, rotate: 180}
          - repeat: positions
            as: position
            border: 0.25
            border-colour: faint
            sides: top
            padding: 0.3mm 0
            row:
              - {if: not large, text: "{{ position.name }}", style: class, tracking: 0, size: 7pt, width: 12mm, align: left, valign: middle}
              - {if: not large, text: "{{ position.seeds[card.rank].title }}", size: 8.5pt, lines: 1, align: right, valign: middle}
              - {if: large, text: "**{{ position.name }}** {{ position.seeds[card.rank].title }}", size: 8pt, align: left}
  - margin: 3mm
    page: [{image: art/card-back.svg, grow: 1}]
