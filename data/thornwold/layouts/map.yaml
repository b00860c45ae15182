# The referee's map, and one for the players to fill in.
use: house
title: "{{ game.title }}: hex maps"
margin: 11mm 12mm
size: 10.5pt
parts:
  # With `whose`.
  top:
    - row:
        - {heading: "{{ game.title }}", style: masthead, size: 36pt, level: 1, title: "{{ whose }}"}
        - {text: "{{ whose }}. A hex is three miles.", style: strapline, size: 12pt, align: right, valign: bottom}
    - part: briar
    - {space: 2mm, grow: 1}
document:
  - page:
      - {part: top, with: {whose: The referee's map}}
      - {part: land, with: {show: map key, names: yes, coordinates: cells}, grow: 100}
      - {space: 2mm, grow: 1}
      - gap: 6mm
        row:
          - column: [{part: head, with: {title: What is going on}}, {text: "{{ game.secret }}", before: 1mm}]
          - column:
              - {part: head, with: {title: Weeks to quarter day}}
              - {track: "{{ game.weeks }}", numbered: yes, cell: 5.5mm, before: 1.5mm, after: 1.5mm}
              - "{{ game.advance }}"
  - page:
      - {part: top, with: {whose: The parish map}}
      - map: "{{ land.known }}"
        cells: hex
        numbering: digits
        coordinates: cells
        legend: "{{ land.legend }}"
        routes: "{{ land.roads[:1] }}"
        places: "{{ [land.town] }}"
        names: yes
        show: map
        grow: 20
        alt: A map of empty hexes, with only the fields round Latchgate filled in.
      - {space: 2mm, grow: 1}
      - gap: 6mm
        row:
          - column: [{part: head, with: {title: Wanted by the vestry}}, {text: "{{ game.pitch }}", before: 1mm}]
          - column: [{part: head, with: {title: Surveyed and sworn to by}}, {field: "", lines: 4, field-name: surveyors}]
