use: [house, tables, character, mat, expedition]
title: "{{ game.title }}: {{ game.subtitle }}"
author: "{{ game.credit }}"
book: yes
covers: "{{ edition != 'large-print' }}"
true-size: yes # for the mat
# Half a Letter sheet is narrower than A5. Inside a shop's half-inch margin, the hook of an f needs room to overhang.
margin: >-
  {{ '' if edition == 'large-print' else '11mm 14.3mm 15mm 14.3mm' if paper.safe > 30
     else '11mm 9.5mm 15mm 9.5mm' if paper.long < 800 }}
furniture: furniture
filler: [{part: notes-page}]
let:
  bound: yes
  # Type is sized to fill each spread: on A5, on half a Letter sheet, and within a print shop's wider margins.
  fit: "{{ 'large' if edition == 'large-print' else 'shop' if paper.safe > 30 else 'letter' if paper.long < 800 else 'a5' }}"
  trip: "{{ samples.expedition[game.sample_expedition] }}"
  land: "{{ samples.setting[game.sample_setting] }}"
  hunter: "{{ blank.character }}"

styles:
  narrow-prose: {like: prose, align: left} # a column of 35 characters cannot be justified evenly
  contents-1: {before: 0.3em, bold: yes}
  contents-2: {size: 0.95em}

parts:
  # With `label`, and the contents that the bracket takes in.
  bracketed:
    - {if: edition == 'large-print', text: "{{ label }}", style: column-head, before: 5mm}
    - gap: 1.5mm
      before: 2.5mm
      row:
        - {width: 5mm, height: 100%, decoration: yes,
           canvas: [{text: "{{ label }}", style: label, colour: second, x: 50%, y: 50%, anchor: centre, rotate: -90, width: 60mm, align: centre}]}
        - {shape: brace, width: 3.5mm, height: 100%, stroke: second, thickness: 0.8}
        - {column: [{slot: }], padding: 0 0 0 1mm}

document:
  - part: front-cover
    with: {above: "{{ game.pitch }}"}
    content:
      - {text: "{{ game.volume }}", style: byline, size: 11pt, colour: second}
      - {text: "{{ game.subtitle }}", font: title, size: 18pt, padding: 0.5mm 0 5mm}

  - bare: yes
    size: "{{ '1em' if edition == 'large-print' else '1.05em' }}"
    leading: 1.2
    page:
      - {part: page-title, with: {title: Player Reference, id: player-reference}}
      - {column: [{prose: prose/player-reference.md}], style: prose}
      - {if: edition == 'large-print', image: art/orchid-truth.svg, height: 120mm, before: 20mm, alt: A spray of moth orchids}

  - id: contents
    size: 0.91em
    leading: 1.08
    page:
      - {heading: "{{ words.contents }}", style: page-title, level: 0}
      - part: double-rule
      - part: bracketed
        with: {label: For all the table}
        content: [{contents: , until: world, depth: 1}, {contents: , from: world, until: running}]
      - part: bracketed
        with: {label: For the GM alone}
        content: [{contents: , from: running, until: gm-reference}, {contents: , from: gm-reference, depth: 1}]
      - {if: edition == 'large-print', image: art/orchid-wonder.svg, height: 70mm, before: 10mm, alt: A comet orchid}

  - start: left
    pages: 2
    style: prose
    size: "{{ {'a5': 1.12, 'letter': 1.12, 'shop': 1.04}.get(fit, 1) }}em"
    banner: [{part: spread-title, with: {title: The World of the Orchid Hunter, id: world}}]
    ending: [{part: tailpiece, with: {picture: vignette-ship}}]
    chapter:
      - gap: 6mm
        after: 4mm
        row:
          - {if: edition != 'large-print', image: art/orchid-treasure.svg, width: 40mm, alt: A golden cattleya on its branch}
          - valign: middle
            indent: 0
            align: "{{ 'left' if edition == 'large-print' else 'centre' }}"
            hyphenate: no
            column:
              - {prose: prose/epigraph.md, italic: "{{ edition != 'large-print' }}"}
              - {text: "Miss Hester Thrupp’s journal, {{ game.year }}", caps: small, tracking: 30, size: 0.85em, colour: second, before: 2mm}
      - {prose: prose/world.md, drop: 3}

  - start: left
    pages: 2
    columns: 2
    style: narrow-prose
    size: "{{ {'a5': 0.975, 'letter': 0.95, 'shop': 0.92}.get(fit, 1) }}em"
    banner: [{part: spread-title, with: {title: The Rules of the Expedition, id: rules}}]
    ending: [{part: tailpiece, with: {picture: vignette-cards}}]
    chapter: [{prose: prose/rules.md}]

  - start: left
    pages: 1
    style: prose
    size: 1.03em
    ending: [{part: tailpiece, with: {picture: tailpiece-2}}]
    chapter:
      - {part: page-title, with: {title: Obstacles, id: obstacles}}
      - prose: prose/obstacles.md

  - pages: 1
    columns: 2
    style: narrow-prose
    size: 1.03em
    leading: 1.28
    ending: [{part: tailpiece, with: {picture: tailpiece-3}}]
    chapter:
      - {part: page-title, with: {title: Actions, id: actions}}
      - prose: prose/actions.md

  - start: left
    pages: 2
    columns: 2
    style: narrow-prose
    size: "{{ {'a5': 1, 'letter': 0.99, 'shop': 0.92}.get(fit, 1) }}em"
    leading: 1.26
    banner: [{part: spread-title, with: {title: The Making of a Hunter, id: hunters}}]
    ending: [{part: tailpiece, with: {picture: vignette-kit}}]
    chapter: [{prose: prose/hunters.md, drop: 3}]

  - start: left
    pages: 1
    style: prose
    leading: 1.17
    ending: [{part: tailpiece, with: {picture: tailpiece-2}}]
    chapter:
      - {part: page-title, with: {title: "Hands, Names and Death", id: hands}}
      - prose: prose/hands.md

  - pages: 1
    ending: [{part: tailpiece, with: {picture: tailpiece-1}}]
    chapter:
      - {part: page-title, with: {title: Belongings, id: belongings}}
      - {prose: prose/belongings.md, style: lead-in}
      - part: "{{ 'belongings-lists' if edition == 'large-print' else 'belongings-table' }}"

  - {spread: [{part: character-sheet}], id: character-sheet, title: Character Sheet}

  - start: centre
    bare: yes
    margin: 6.35mm
    id: mat
    title: Playing Mat
    spread:
      - {if: edition != 'large-print', part: mat, with: {zoom: 1, roomy: "{{ false }}"}, grow: 1}
      # On its side, the mat is true to size on one full sheet.
      - if: edition == 'large-print'
        reflow: no
        height: 100%
        canvas: [{part: mat, with: {zoom: 1, roomy: "{{ false }}"}, x: 50%, y: 50%, width: 260mm, height: 198mm, anchor: centre, rotate: -90}]

  - start: left
    pages: 2
    columns: 2
    style: narrow-prose
    size: "{{ {'letter': 0.94, 'shop': 0.94}.get(fit, 1) }}em"
    banner: [{part: spread-title, with: {title: The Whole Art of Running the Game, id: running}}]
    ending: [{part: tailpiece, with: {picture: tailpiece-1}}]
    chapter: [{prose: prose/running.md, drop: 3}]

  - spread:
      - gap: "{{ 2 * paper.safe + 3 }}"
        row:
          - {heading: The Seeds of Every Obstacle, style: sheet-title, level: 1, id: seeds, lines: 1}
          - {column: [{prose: prose/seeds.md}], style: lead-in, valign: bottom}
      - part: double-rule
      - {part: "{{ 'seed-lists' if edition == 'large-print' else 'seeds' }}", before: 2.5mm}

  - start: left
    pages: 2
    columns: 2
    style: narrow-prose
    size: "{{ {'a5': 1.01, 'shop': 0.94}.get(fit, 1) }}em"
    banner: [{part: spread-title, with: {title: On Writing Your Own Expeditions, id: writing}}]
    ending: [{if: fit == 'large', part: tailpiece, with: {picture: tailpiece-2}}]
    chapter: [{prose: prose/writing.md, drop: 3}]

  - {spread: [{part: setting-sheet}], id: sample-setting, title: "A Setting: {{ land.title }}"}
  - {spread: [{part: expedition-sheet}], id: sample-expedition, title: "An Expedition: {{ trip.title }}"}
  - id: worked-obstacles
    title: Worked Obstacles
    spread: [{part: worked-obstacles, with: {introduced: yes}, content: [{prose: prose/worked.md}]}]

  - {spread: [{part: gm-reference}], last: yes}
  - {part: back-cover, last: yes}
