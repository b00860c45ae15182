# The parts that the prose calls for by name.
parts:
  action-outcomes:
    - widths: auto *
      size: 0.95em
      table:
        - repeat: actions
          row: [{text: "{{ item.name }}", style: term}, "{{ item.brief }}"]

  positions:
    - columns: 3
      gap: 1mm
      row-gap: 1.6mm
      before: 2mm
      after: 2.5mm
      style: entry
      align: "{{ 'left' if edition == 'large-print' else 'centre' }}"
      grid:
        - {if: edition == 'large-print', group: [{repeat: positions, text: "**{{ item.name }}.** {{ item.tagline }}."}]}
        - repeat: "[] if edition == 'large-print' else positions"
          column:
            - {text: "{{ item.name }}", style: term, caps: small, tracking: 40}
            - {text: "{{ item.tagline }}", style: gloss, size: 9.2pt, leading: 1.1}

  types:
    - gap: 5mm
      divider: 0.4
      border-colour: accent
      before: 3mm
      size: 0.94em
      row:
        - repeat: types
          column:
            - {text: "{{ item.name }}", style: column-head, colour: second, keep: with-next}
            - {text: "{{ item.share | words | capitalize }} in six", style: gloss, align: "{{ 'left' if edition == 'large-print' else 'centre' }}",
               after: 1mm, keep: with-next}
            - {text: "{{ item.text }}", align: left, indent: 0}

  running-types:
    - repeat: types
      text: "**{{ item.name }}** ({{ item.share | words }} in six). {{ item.running }}"
      indent: 0
      before: 0.25em
      after: 0.25em

  type-ratio:
    - widths: auto auto *
      size: 0.95em
      before: 1mm
      after: 1.8mm
      table:
        - repeat: types
          row: [{text: "{{ item.name }}", style: term}, {text: "{{ item.share }} in 6", bold: yes, colour: accent}, "{{ item.brief }}"]

  endings:
    - start: 1
      align: left
      list:
        - repeat: endings
          item: ["**{{ item.question }}** {{ item.test }}"]

  secrets:
    - gap: 1.5mm
      before: 2mm
      after: 2.5mm
      style: entry
      size: 0.95em
      leading: 1.14
      keep: together
      border: 0.5
      border-colour: accent
      fill: wash
      padding: 2mm 2.5mm
      column:
        - repeat: suits
          column:
            - {text: "{{ item.symbol }} {{ item.secret }}", style: term}
            - "{{ item.decides }}"

  kinds:
    - before: 1.5mm
      after: 1.5mm
      style: entry
      column:
        - repeat: suits
          reflow: no
          row: [{text: "{{ item.symbol }}", width: 1.3em}, "**{{ item.belongings }}** {{ item.remark }}"]

  specimen:
    - {if: edition != 'large-print', image: art/orchid-curse.svg, height: 46mm, before: 4mm, alt: A slipper orchid with trailing petals}

  professions:
    - abreast: 2
      header: 1
      widths: auto *
      span: yes
      table:
        - row: [{text: 2d6, align: centre, caps: none}, Profession]
        - repeat: professions
          as: roll, name
          row: [{text: "{{ roll }}", bold: yes, align: centre}, "{{ name | replace('/', ' or ') }}"]
        - {if: edition != 'large-print', row: [{text: ☞, align: centre}, {text: Or something still less suitable, style: gloss}]}

  hands:
    - abreast: 2
      widths: auto *
      table:
        - repeat: hands
          row: [{text: "{{ item.name }}", style: term}, {text: "{{ item.gloss }}", style: gloss}]

  names:
    - header: 1
      leading: 1.05
      keep: together
      table:
        - row: [{text: First names, across: 5}, Surnames]
        - repeat: names.last
          as: surname
          let: {line: "{{ loop.index0 }}"}
          row:
            - {repeat: "names.first[line::names.last | length]", text: "{{ item }}"}
            - {text: "{{ surname }}", italic: yes}

  ring:
    - height: "{{ {'large': 110, 'letter': 62}.get(fit, 52) }}mm"
      reflow: no
      before: 3mm
      after: 3mm
      size: 8pt
      let: {zoom: "{{ 2.1 if edition == 'large-print' else 1 }}"}
      canvas:
        - {shape: ellipse, x: 50%, y: 50%, anchor: centre, width: "{{ 42 * zoom }}mm", height: "{{ 40 * zoom }}mm", stroke: second, dash: 0.5 2.5, thickness: 0.8}
        - {text: Discards, style: gloss, x: 50%, y: 50%, anchor: centre, size: 9pt}
        - repeat: positions
          x: "50% + {{ [0, 19, 19, 0, -19, -19][loop.index0] * zoom }}mm"
          y: "50% + {{ [-18.5, -9, 9, 18.5, 9, -9][loop.index0] * zoom }}mm"
          anchor: centre
          width: "{{ 16.5 * zoom }}mm"
          height: "{{ 13 * zoom }}mm"
          border: 0.7
          double: 1.4
          fill: wash
          radius: 1.3mm
          border-colour: accent
          valign: middle
          text: "{{ item.name }}"
          style: entry term
          align: centre

  belongings-table:
    - header: 1
      size: "{{ (9.3 if paper.long > 800 else 9) - 0.5 * (paper.safe > 30) }}"
      leading: 1.12
      hyphenate: no
      table:
        - row:
            - ""
            - {repeat: suits, text: "{{ item.symbol }} {{ item.belongings }}", bold: yes, size: 1.08em}
        - repeat: ranks
          as: rank
          row:
            - {text: "{{ rank }}", style: rank, valign: middle}
            - repeat: suits | keys
              as: suit
              padding: 0.5em 0.3em
              valign: middle
              column:
                - {text: "{{ belongings[suit][rank].name }}", bold: yes}
                - {text: "{{ belongings[suit][rank].gloss }}", style: gloss, size: 0.96em}

  # Large print has a table for each suit, and for each position.
  belongings-lists:
    - repeat: suits
      as: key, suit
      group:
        - {heading: "{{ suit.symbol }} {{ suit.belongings }}", style: column-head, level: 0}
        - {part: ranked, with: {entries: "{{ belongings[key] }}", key: name}}
        - {if: loop.first, image: art/vignette-kit.svg, height: 55mm, before: 15mm, alt: "A helmet, a telescope and a collecting tin"}

  seed-lists:
    - repeat: positions
      as: position
      group:
        - {heading: "{{ position.name }}", style: column-head, level: 0}
        - {part: ranked, with: {entries: "{{ position.seeds }}", key: title}}
        - {if: loop.first or loop.last, image: "art/orchid-{{ 'curse' if loop.first else 'treasure' }}.svg", height: 72mm,
           padding: 8mm 0 0, alt: An orchid}

  ranked:
    - widths: 12mm 47% *
      keep: together
      before: 1.5mm
      after: 0
      leading: 1.05
      table:
        - repeat: entries
          as: rank, entry
          row:
            - padding: 0.08em 0.35em
              group: [{text: "{{ rank }}", style: rank}, {text: "{{ entry[key] }}", bold: yes}, "{{ entry.gloss }}"]

  # With `position`.
  position-head:
    - {heading: "{{ position.name }}", style: column-head, level: 0}
    - {rule: , stroke: accent, thickness: 0.6, before: 0.6mm, after: 0.6mm, keep: with-next}

  seeds:
    - grow: 1
      gap: 3.5mm
      gutter: "{{ 2 * paper.safe + 3 }}"
      style: entry
      row:
        - repeat: positions
          as: position
          column:
            - part: position-head
            - repeat: position.seeds
              as: rank, seed
              grow: 1
              gap: 1mm
              fill: "{{ 'wash' if loop.index is even else '' }}"
              padding: 0.4mm 0.5mm
              leading: 1.1
              size: "{{ 9.6 if paper.long > 800 else 9.2 }}"
              row:
                - {text: "{{ rank }}", style: rank, width: 1.35em, valign: middle}
                - valign: middle
                  column:
                    - {text: "{{ seed.title }}", bold: yes}
                    - {text: "{{ seed.gloss }}", style: gloss}

  gm-reference:
    - gap: "{{ 2 * paper.safe + 3 }}"
      grow: 1
      row:
        - shrink: 0.75
          column:
            - {part: page-title, with: {title: GM Reference, id: gm-reference}}
            - {column: [{prose: prose/gm-reference.md}], size: 10.3pt, leading: 1.14}
        - column:
            - {heading: The Seeds, style: page-title, level: 0}
            - part: double-rule
            - grow: 1
              before: 3mm
              reflow: no
              columns: "{{ 2 if edition == 'large-print' else 3 }}"
              gap: 3mm
              style: entry
              size: "{{ 9.2 if paper.long > 800 else 8.8 }}"
              leading: "{{ 1.2 if edition == 'large-print' else 1.02 }}"
              grid:
                - repeat: positions
                  as: position
                  column:
                    - part: position-head
                    - repeat: position.seeds
                      as: rank, seed
                      grow: 1
                      gap: 0.8mm
                      fill: "{{ 'wash' if loop.index is even else '' }}"
                      row:
                        - {text: "{{ rank }}", style: rank, width: 1.3em, valign: middle}
                        - {text: "{{ seed.title }}", valign: middle}
