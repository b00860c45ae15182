use: house
title: "{{ game.title }}"
let: {large: "{{ edition == 'large-print' }}"}
page-size: half
margin: 13mm 13.5mm 17mm
book: "{{ not large }}"
covers: "{{ not large }}"
furniture: folio

document:
  - bare: yes
    page:
      - {space: , grow: 1}
      - {text: "{{ game.title }}", style: title, size: 52pt, bold: yes, colour: second, lines: 1}
      - {rule: , stroke: accent, thickness: 1.6, double: 2.6, before: 3mm, after: 3mm}
      - {text: "{{ game.subtitle }}", style: subtitle}
      - {space: , grow: 1}
      - {image: art/cover.svg, width: 100%, alt: "A steamer on fire at night, and four boats rowing towards her."}
      - {space: , grow: 1}
      - {text: Rules · Forces · Deck plan · Events, style: byline, colour: accent}
  - page: [{part: opening}]

  - if: not large
    group:
      - {style: prose, pages: 1, chapter: [{prose: prose/deployment.md}]}
      - {style: prose, pages: 2, chapter: [{prose: prose/rules.md}]}
      - {start: centre, spread: [{part: the-ship}]}
      - repeat: crews | batch(2)
        as: pair
        page:
          - {if: loop.first, heading: Forces, level: 1}
          - {repeat: pair, as: crew, part: crew, grow: 1}
      - {style: prose, size: 11.5pt, page: [{part: the-stoker}]}
      - {size: 11.5pt, page: [{part: events}]}

  # Large type would leave most of those pages with a short second one, so it runs on.
  - if: large
    style: prose
    chapter:
      - prose: prose/deployment.md
      - prose: prose/rules.md
      - part: the-ship
      - {heading: Forces, level: 1}
      - {repeat: crews, as: crew, part: crew}
      - part: the-stoker
      - part: events

  - {last: yes, page: [{part: log}]}

parts:
  opening:
    - {text: "{{ game.epigraph }}", size: 13pt, italic: yes, align: centre, padding: 4mm 8mm 0}
    - {text: "{{ game.source }}", caps: small, tracking: 40, align: centre, colour: accent, before: 2mm, after: 5mm}
    - {image: art/flame.svg, width: 8mm, colour: accent, before: 5mm, after: 5mm, decoration: yes}
    - {style: prose, size: 12.5pt, column: [{prose: prose/situation.md, drop: 3}]}
    - {space: , grow: 1}
    - {heading: "{{ words.contents }}", level: 0, style: heading-2}
    - {contents: , depth: 1}

  the-ship:
    - {heading: "The *{{ ship.name }}*", level: 1}
    - {if: not large, part: ship, with: {square: "{{ (paper.long - 77) / 28.5 }}"}, before: 1mm, after: 3mm}
    - {if: large, part: deck, show: map key}
    - gap: 27mm
      row:
        - part: places
        - column:
            - {if: not large, part: deck, show: key, size: 1.1em, before: 0, after: 1em}
            - {style: prose, column: [{prose: prose/plan.md}]}

  the-stoker:
    - {heading: What keeps up steam, level: 1}
    - let: {unit: "{{ units | last }}"}
      stat-block: "{{ unit.name }}"
      tag: Starts in the boiler room
      about: Nineteen years below the waterline, and never once told that he might stop.
      profile: "{{ unit.profile }}"
      gear: "{{ unit.weapons }}"
      special: "{{ unit.special }}"
    - prose: prose/stoker.md

  events:
    - {heading: Events, level: 1, id: events}
    - Roll at the start of each turn. For a d3, halve a d6 and round up.
    - {repeat: "[tables.event, tables.recovery, tables.salvage]", as: table, part: results, size: 1em}

  log:
    - {heading: The log, level: 1}
    - {track: "{{ game.turns }}", label: Turn, numbered: yes, cell: 8mm, align: centre}
    - header: 1
      before: 4mm
      widths: "* 17% 17% 24% 19%"
      row-rules: 0.3
      table:
        - row: [Points for, {repeat: crews, text: "{{ item.name.split()[1] }}", align: centre, size: 0.9em, valign: bottom}]
        - repeat: "['Salvage', 'Commission', 'Pay chests', 'The Stoker', 'Left aboard', '**Total**']"
          row: [{text: "{{ item }}", valign: middle}, {repeat: crews, space: 2.5em, border: 0.3, sides: left}]
    - {heading: Afterwards, level: 2}
    - Each player rolls once. The winner rolls twice, and chooses.
    - {part: results, with: {table: "{{ tables.inquiry }}"}}
    - {space: , grow: 1}
    - {if: not large, part: turn}

  folio:
    - {text: "{{ page.folio }}", style: folio, y: 100% - 0.5mm, width: 100%, anchor: bottom left, align: "{{ page.side }}"}

  turn:
    - {phases: "{{ game.phases }}", again: Until she sinks}

  actions:
    - widths: auto *
      table: [{repeat: game.actions, as: "name, effect", row: ["**{{ name }}**", "{{ effect }}"]}]

  ladders:
    - header: 1
      table:
        - row: [Crew, Ladder, Commission]
        - {repeat: crews, row: ["{{ item.name }}", "{{ item.ladder }}", "{{ item.commission }}"]}

  scores:
    - abreast: 1
      table: [{repeat: game.scores, row: ["{{ item.for }}", {text: "{{ item.points }}", align: right, bold: yes}]}]

  places:
    - {part: deck, places: "{{ ship.places }}", show: places, columns: 1, size: 1.1em, before: 0}

  stoker-chart:
    - {chart: "{{ game.stoker }}", x-labels: [By a fire, Away from fire], y-labels: [Sees you, Sees nobody]}

  results:
    - header: 1
      widths: "{{ 'auto' if large else '5em' }} * {{ 'auto' if table.columns }}"
      table:
        - row:
            - {text: "{{ table.die }}", align: centre, caps: none}
            - "{{ table.title }}"
            - {repeat: table.columns, text: "{{ item | capitalize }}", align: centre}
        - repeat: table.rows
          as: entry
          row:
            - {text: "{{ entry.range }}", align: centre, bold: yes}
            - "{{ entry.text }}"
            - {repeat: table.columns, text: "{{ entry.fields[item] }}", align: centre}

  crew:
    - let:
        members: "{{ units | selectattr('crew', 'eq', crew.name) | list }}"
        leader: "{{ members[0] }}"
        hand: "{{ members[1] }}"
      stat-block: "{{ crew.name }}"
      tag: "{{ leader.name }} and {{ hand.figures | words }} {{ hand.name }}s"
      about: "{{ crew.about }}"
      border-colour: "{{ leader.colour }}"
      profile: "{{ {leader.name: leader.profile, hand.name: hand.profile} }}"
      gear: "{{ {leader.name: leader.weapons, hand.name: hand.weapons} }}"
      special: "{{ [crew.special, leader.special, hand.special, {'Advice': '*' ~ crew.advice ~ '*'}] }}"
