# Two pages for each region: 21 encounters, ready rolled, and the places and tables behind them.
use: house
title: "{{ game.title }}: encounter sheets"
margin: 11mm 13mm
shrink: 0.75
parts:
  # With `title`, `results` and `after`, the number of the line before the first.
  ticks:
    - {part: head, with: {title: "{{ title }}"}}
    - {space: 0.6mm, grow: 1}
    - repeat: results
      group:
        - gap: 0.45em
          reflow: no
          row:
            - tick:
            - {text: "{{ after + loop.index }}", style: die, align: right, width: 1.35em}
            - {text: "{{ item.kind }}", style: tag, colour: "{{ key }}", width: 5.2em}
            - "{{ item }}"
        - part: between

  # With `name`.
  regional:
    - {part: rolls, with: {list: "{{ tables[key ~ '_' ~ name] }}"}}

document:
  - repeat: regions
    as: key, region
    let:
      seed: "{{ game.seed + 2 * loop.index0 }}"
      day: "{{ rolled('encounter', 14, seed, {'region': key}) }}"
      night: "{{ rolled('encounter', 21, seed + 1, {'region': key, 'night': 'yes'}) }}"
    group:
      - size: 11pt
        page:
          - gap: 5mm
            row:
              - valign: middle
                column:
                  - {heading: "{{ region.name }}", style: masthead, colour: "{{ key }}", level: 1}
                  - {text: "{{ region.senses }}", italic: yes, before: 1mm}
                  - {text: "Take the first line that has no tick.", style: strapline, before: 1mm}
              - {image: "art/{{ key }}.svg", width: 72mm, alt: "{{ region.name }}"}
          - space: 2mm
          - {part: ticks, with: {title: By day, results: "{{ day }}", after: "{{ 0 }}"}}
          - space: 2mm
          - {part: ticks, with: {title: By night, results: "{{ (night | selectattr('kind', 'in', ['Omen', 'Creature']))[:7] }}", after: "{{ 14 }}"}}
          - style: foot
            caps: none
            tracking: 0
            before: 1mm
            text: "Seeds {{ seed }} and {{ seed + 1 }}. For more: printkit roll data/thornwold encounter -n 21 --set region={{ key }} --set night=yes -o more.pdf"

      - size: 10pt
        page:
          - row:
              - {heading: "{{ region.short }}: places and tables", style: masthead, size: 18pt, colour: "{{ key }}", level: 2}
              - {text: "{{ game.title }}", style: foot, grow: 0, valign: bottom}
          - part: briar
          - grow: 1
            gap: 6mm
            before: 1mm
            row:
              - column:
                  - {part: head, with: {title: On the map}}
                  - {space: 0.5mm, grow: 1}
                  - repeat: region.places
                    group:
                      - gap: 0.4em
                        reflow: no
                        row:
                          - {text: "{{ item.label }}", style: die, width: 1.2em}
                          - text: ["**{{ item.name }}** ", {text: "{{ item.at }} ", style: tag}, "{{ item.text }}"]
                      - part: between
                  - space: 1.5mm
                  - {part: regional, with: {name: feature}}
                  - space: 1.5mm
                  - {part: regional, with: {name: sign}}
              - column:
                  - {part: regional, with: {name: curiosity}}
                  - space: 1.5mm
                  - {part: regional, with: {name: travel}}
                  - space: 1.5mm
                  - {part: regional, with: {name: omen}}
          - space: 1.5mm
          - {part: head, with: {title: Creatures, die: d6}}
          - let:
              by_day: "{{ table(key ~ ' creature').rows }}"
              by_night: "{{ table(key ~ ' creature', {'night': 'yes'}).rows }}"
            header: 1
            after: 0
            table:
              - row: ["", When, Creature, Number, Fights as, Habit]
              - repeat: by_day + by_night | reject('in', by_day)
                row:
                  - {text: "{{ item.range }}", style: die}
                  - "{{ 'Night' if item not in by_day else 'Any' if item in by_night else 'Day' }}"
                  - "**{{ item.text[0] | upper }}{{ item.text[1:] }}**"
                  - "{{ item.fields.number }}"
                  - "{{ item.fields.fights_as }}"
                  - "{{ item.fields.habit }}"
