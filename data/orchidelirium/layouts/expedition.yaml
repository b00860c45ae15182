use: [house, tables, setting]
title: "{{ records[0].title or game.title ~ ': expedition sheet' }}"
author: "{{ records[0].byline }}"
document:
  - repeat: records
    as: trip
    group:
      - {spread: [{part: expedition-sheet}], title: "{{ trip.title }}"}
      - {if: trip.obstacles | written, spread: [{part: worked-obstacles}]}
      - if: trip.setting and (records | map(attribute='setting') | list).index(trip.setting) == loop.index0
        let: {land: "{{ trip.setting }}"}
        spread: [{part: setting-sheet}]
        title: "{{ land.title }}"

parts:
  # With `trip`.
  expedition-sheet:
    - height: 42mm
      gap: "{{ 2 * paper.safe + 3 }}"
      style: entry
      shrink: 0.6
      size: 11.6pt
      leading: 1.17
      row:
        - gap: 3mm
          row:
            - column:
                - {part: sheet-heading, with: {sheet: "{{ trip }}"}}
                - {field: "{{ trip.features }}", grow: 1, before: 2mm, lines: "{{ '' if trip.features else 4 }}"}
            - {image: "{{ trip.picture }}", width: 32mm, alt: "{{ trip.title }}"}
        - gap: 4mm
          row:
            - style: panel
              column:
                - {text: Read aloud, style: label, keep: with-next}
                - {field: "{{ trip.introduction }}", grow: 1, italic: "{{ edition != 'large-print' }}", valign: middle, lines: "{{ '' if trip.introduction else 5 }}"}
            - width: 15mm
              valign: middle
              gap: 2mm
              column:
                - reflow: no
                  gap: 2mm
                  columns: "{{ 3 if edition == 'large-print' else 1 }}"
                  grid:
                    - repeat: types
                      as: type
                      column:
                        - {text: "{{ type.name }}", style: label, size: 9.5pt}
                        - {gap: 1.4mm, row: [{repeat: range(type.share), tick: , stroke: accent}]}
    - grow: 1
      before: 4mm
      style: entry
      shrink: 0.62
      size: 11.2pt
      leading: 1.15
      # In millimetres from the fold: where the adversaries' boxes begin, and where the quarters' own text does.
      let: {near: "{{ paper.safe / 2.835 + 22 }}", far: "{{ near + 45 }}"}
      canvas:
        - {repeat: suits, as: "key, suit", part: quarter, with: {left: "{{ loop.index is odd }}", upper: "{{ loop.index < 3 }}"}}
        - {if: edition == 'large-print', heading: Between adversaries, level: 0, style: column-head}
        - repeat: "[[0, 1], [2, 3], [0, 2], [1, 3], [0, 3], [1, 2]]"
          as: one, other
          part: relationship
          with: {first: "{{ (suits | keys)[one] }}", second: "{{ (suits | keys)[other] }}", slot: "relationships/{{ loop.index0 }}"}
        - {if: "not (trip.relationships | written)", style: prompt, align: centre, x: "50% - {{ near - 1 }}mm", y: 0,
           width: 19mm, text: "One word for each pair. Tick who feels it.", decoration: yes}

  quarter:
    - let: {part: "{{ trip[key] }}"}
      group:
        - x: "{{ '0' if left else '50% + ' ~ far ~ 'mm' }}"
          y: "{{ '0' if upper else '50% + 2mm' }}"
          width: "50% - {{ far }}mm"
          height: 50% - 2mm
          keep: with-next
          column:
            - {heading: "{{ suit.symbol }} {{ suit.secret }}", level: 0, style: column-head, align: left, size: "{{ 19 if edition == 'large-print' else 12.5 }}",
               lines: 1, tracking: 20}
            - {rule: , stroke: accent, thickness: 0.6, before: 0.5mm, after: 0, keep: with-next}
            - {field: "{{ part.secret }}", before: 1.2mm, lines: "{{ '' if part.secret else 3 }}"}
            - grow: 1
              height: "{{ '' if edition == 'large-print' else '21mm' }}"
              gap: 2mm
              before: 1.5mm
              after: "{{ '2mm' if edition == 'large-print' }}"
              reflow: no
              row:
                - {image: "{{ part.picture or 'art/orchid-' ~ key ~ '-small.svg' }}", width: "{{ '27mm' if edition == 'large-print' else '42%' if part.orchid and part.orchid | length < 110 else '16mm' }}",
                   alt: "The orchid of {{ suit.name }}"}
                - valign: middle
                  column:
                    - {text: The orchid, style: label, colour: second, size: 0.95em, keep: with-next}
                    - {field: "{{ part.orchid }}", italic: yes, lines: "{{ '' if part.orchid else 3 }}", grow: "{{ '' if part.orchid else 1 }}"}
        - name: "{{ key }}"
          x: "50% + {{ -near - 41 if left else near }}mm"
          y: "{{ '0' if upper else '61%' }}"
          width: 41mm
          keep: together
          height: 39%
          column:
            # Smaller lettering has a narrower band with shorter tails. What is too long even for that goes on a label.
            - {if: part.link | length <= 28, ribbon: "{{ part.link }}", keep: with-next, bend: 32, italic: yes,
               size: "{{ 11 if part.link | length < 19 else 9 }}", stroke: accent, fill: wash, shrink: 0.62}
            - {if: part.link | length > 28, text: "{{ part.link }}", keep: with-next, italic: yes, size: 9.5pt, leading: 1, align: centre,
               lines: "{{ '' if edition == 'large-print' else 3 }}", padding: 1mm 1.5mm, border: 0.5, border-colour: accent, radius: 2mm, fill: wash}
            - {if: edition == 'large-print' and not part.link, field: "{{ part.link }}"}
            - grow: 1
              style: panel
              before: 1mm
              fill: "{{ 'wash' if part.adversary }}"
              valign: middle
              align: "{{ 'left' if edition == 'large-print' else 'centre' }}"
              column:
                - {text: "{{ suit.symbol }} Adversary", style: label, bold: yes, align: centre, size: 0.95em, after: 0.6mm}
                - {field: "{{ part.adversary }}", grow: "{{ '' if part.adversary else 1 }}", lines: "{{ '' if part.adversary else 4 }}"}

  relationship:
    - let:
        tie: >-
          {{ trip.relationships | selectattr('from', 'in', [first, second]) | selectattr('to', 'in', [first, second])
             | first | default({'from': '', 'word': ''}) }}
      group:
        - if: edition != 'large-print'
          from: "{{ first }}"
          to: "{{ second }}"
          # A word stands by whoever feels it, which keeps it off the arrow's head and out of the fold.
          at: "{{ 0.5 if other - one == 2 else 1 - 6.1 / near if tie['from'] == second else 6.1 / near }}"
          arrow: "{{ 'end' if tie['from'] == first else 'start' if tie['from'] else 'none' }}"
          stroke: second
          thickness: 1.1
          connector:
            - width: 19mm
              fill: white
              border: 0.5
              border-colour: second
              radius: 1.6mm
              padding: 0.6mm 0.7mm
              column:
                - {field: "{{ tie.word }}", lines: "{{ (3 if ' ' in tie.word else 1) }}", align: centre, bold: yes, colour: second, size: 9.8pt,
                   field-name: "{{ slot }}/word", prompt: "What does one feel towards the other?"}
                - if: not tie['from']
                  gap: 0.6mm
                  before: 0.5mm
                  size: 8.5pt
                  align: centre
                  row:
                    - repeat: "[[first, second], [second, first]]"
                      as: who, whom
                      group:
                        - {tick: , sets: "{{ slot }}/from={{ who }};{{ slot }}/to={{ whom }}",
                           prompt: "The adversary of {{ suits[who].name }} feels it"}
                        - {text: "{{ suits[who].symbol }}", width: 3.6mm, align: left}
        - if: edition == 'large-print'
          let: {who: "{{ tie['from'] or first }}", whom: "{{ second if who == first else first }}"}
          before: 2mm
          keep: "{{ 'with-next' if not loop.last }}"
          text: "The adversary of {{ suits[who].name }} **{{ tie.word | lower or '…………………' }}** that of {{ suits[whom].name }}."

  worked-obstacles:
    - gap: "{{ 2 * paper.safe + 3 }}"
      row:
        - {heading: Worked Obstacles, style: sheet-title, level: 0}
        - valign: bottom
          style: lead-in
          column: [{slot: }, {if: introduced is not defined, text: "{{ trip.title }}", align: right, size: 13pt}]
    - part: double-rule
    - grow: 1
      before: 2.5mm
      gap: 3.5mm
      gutter: "{{ 2 * paper.safe + 3 }}"
      style: entry
      size: "{{ 8.8 if paper.long > 800 else 8.4 }}"
      leading: 1.08
      # If every line is short, the ranks are level across the spread.
      let:
        lengths: "{{ trip.obstacles | values | map('values') | map('map', 'length') | map('max') }}"
        level: "{{ edition != 'large-print' and lengths | max <= 90 }}"
      row:
        - repeat: positions
          as: key, position
          column:
            - part: position-head
            - repeat: position.seeds
              as: rank, seed
              let: {line: "{{ trip.obstacles[key][rank] }}"}
              group:
                - {if: level, grow: 1, padding: 0.9mm 0 0, column: [{part: worked-obstacle}]}
                - if: not level
                  group:
                    - {space: "{{ '2mm' if edition == 'large-print' else '0.4mm' }}", grow: "{{ 1 if line else '' }}", keep: with-next}
                    - part: worked-obstacle
            - {if: edition == 'large-print' and not (loop.first or loop.last), break: page}

  worked-obstacle:
    - hyphenate: yes
      text:
        - {text: "{{ rank }} ", style: rank}
        - {text: "{{ seed.title }}. ", style: term}
        - "{{ line }}"
    - {if: not line, field: , lines: 1, height: 4mm, grow: 1}
