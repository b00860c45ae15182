# The colours, styles and parts that the whole kit shares.
colours:
  accent: "#2f5233"
  second: "#8f3424"
  wash: "#f1f4e7"
  brown: "#7a5a33"
  water: "#3c78a0"
  downs: "#7d6212"
  carr: "#1f6266"
  thicks: "#2f5233"

words: {map-open: Gap in the Hedge}

styles:
  body: {figures: lining, leading: 1.14, align: left, hyphenate: no}
  masthead: {font: title, bold: yes, size: 26pt, leading: 1.1, colour: accent, align: left, caps: none, tracking: 0,
    before: 0, after: 0}
  strapline: {italic: yes, colour: grey}
  head: {font: title, bold: yes, size: 1.18em, leading: 1.15, colour: accent, caps: none, tracking: 0,
    before: 0, after: 0}
  die: {bold: yes, colour: second, align: centre}
  tag: {caps: small, tracking: 30, colour: second}
  dice: {colour: second, size: 0.92em}
  aside: {italic: yes, size: 0.94em}
  foot: {size: 8pt, colour: grey, caps: small, tracking: 40}
  table: {size: 1em, before: 1mm, after: 1mm, rules: 0}
  cell: {padding: 0.17em 0.3em}
  map: {stroke: "#8b9480", before: 0, after: 0}

parts:
  briar: [{image: art/briar.svg, width: 100%, before: 0, after: 0, decoration: yes}]

  # With `title` and, if it has one, `die`.
  head:
    - border: 0.9
      sides: bottom
      border-colour: accent
      padding: 0 0 0.4mm
      keep: with-next
      reflow: no
      row:
        - {heading: "{{ title }}", style: head, level: 2}
        - {if: die is defined, text: "{{ die }}", style: die, grow: 0, valign: bottom}

  # Between two lines of a list. These share out a column's spare height, so that any paper is filled.
  between:
    - {space: 0.3mm, grow: 1}
    - {if: not loop.last, rule: , stroke: "#c9d1bb", thickness: 0.3, before: 0, after: 0}
    - {space: 0.3mm, grow: 1}

  # With `list`, a random table.
  rolls:
    - {part: head, with: {title: "{{ list.title }}", die: "{{ list.die }}"}}
    - {space: 0.5mm, grow: 1, keep: with-next}
    - let: {widest: "{{ list.rows | map(attribute='range') | map('length') | max }}"}
      repeat: list.rows
      as: entry
      group:
        - gap: 0.4em
          reflow: no
          row:
            - {text: "{{ entry.range }}", style: die, width: "{{ 0.3 + 0.52 * widest }}em"}
            - text:
                - "{{ entry.text }}"
                - {if: entry.fields.truth is defined, text: " {{ entry.fields.truth }}", style: tag}
        - part: between
    - {if: list.note, text: "{{ list.note }}", style: aside, after: 0.5mm}

  # With `show`, `names` and `coordinates`.
  land:
    - map: "{{ land.grid }}"
      cells: hex
      numbering: digits
      legend: "{{ land.legend }}"
      walls: "{{ land.hedge }}"
      doors: "{{ [land.gap] }}"
      routes: "{{ [land.river] + land.roads }}"
      places: "{{ [land.town] + regions.downs.places + regions.carr.places + regions.thicks.places }}"
      names: "{{ names }}"
      coordinates: "{{ coordinates }}"
      show: "{{ show }}"
      alt: A hex map of Thornwold, with the downs to the west, the carr to the south-east and the thicks to the north.

  places:
    - text:
        - repeat: "[land.town] + regions.downs.places + regions.carr.places + regions.thicks.places"
          text: [{text: "{{ item.label }}\u00a0", style: die}, "{{ item.name | replace(' ', '\u00a0') }}\u2002 "]

  going:
    - header: 1
      abreast: 1
      table:
        - row: [Ground, {text: Watches, align: centre}, {text: Lost on, align: centre}]
        - repeat: terrains
          row: ["**{{ item.name }}**", {text: "{{ item.watches }}", align: centre}, {text: "{{ item.lost }}", align: centre}]

  # With `cue` and `side`.
  cue-code:
    - {qr: "{{ cue.link | default(music.search ~ cue.words | replace(' ', '+')) }}", width: "{{ side }}"}
