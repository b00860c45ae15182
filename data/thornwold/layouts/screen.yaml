# The referee's side of the screen: four panels, to paste on card and hinge with tape. screen-outside.yaml is the other.
use: house
title: "{{ game.title }}: referee's screen"
page-size: landscape
margin: 9mm 11mm
size: 10.5pt
shrink: 0.75
parts:
  # With `title` and `number`.
  top:
    - gap: 4mm
      after: 2mm
      row:
        - {heading: "{{ title }}", style: masthead, size: 20pt, level: 1, grow: 0}
        - {valign: middle, column: [{part: briar}]}
        - {text: "Panel {{ number }} of 4{{ ' · tape to ' ~ (number + 1) if number < 4 }}", style: foot, grow: 0, valign: middle}

document:
  - page:
      - {part: top, with: {title: The day's march, number: 1}}
      - grow: 1
        gap: 6mm
        row:
          - width: 41%
            column:
              - {part: land, with: {show: map key, names: no, coordinates: edges}, size: 9pt}
              - {space: 1mm, grow: 1}
              - {part: places}
              - {space: 1mm, grow: 1}
              - {part: head, with: {title: Weeks to quarter day}}
              - {track: "{{ game.weeks }}", numbered: yes, cell: 6mm, before: 1.5mm, after: 1mm}
              - {text: "{{ game.advance }}", style: aside}
          - size: 1.06em
            column:
              - {phases: "{{ game.day }}", size: 1em, before: 0, after: 0, direction: across}
              - {space: 2mm, grow: 1}
              - gap: 6mm
                row:
                  - column: [{part: head, with: {title: Crossing a hex}}, {part: going}]
                  - column:
                      - {part: head, with: {title: Getting lost, die: d6}}
                      - {text: "{{ game.lost }}", before: 1mm, after: 2mm}
                      - {part: head, with: {title: What is going on}}
                      - {text: "{{ game.secret }}", before: 1mm}
              - {space: 2mm, grow: 1}
              - {part: head, with: {title: Weather, die: "{{ tables.weather.die }}"}}
              - let: {seasons: [spring, summer, autumn, winter]}
                header: 1
                widths: auto * * * *
                table:
                  - row: ["", {repeat: seasons, text: "{{ item | capitalize }}"}]
                  - repeat: tables.weather.rows
                    as: entry
                    let: {line: "{{ loop.index0 }}"}
                    row:
                      - {text: "{{ entry.range }}", style: die}
                      - {repeat: seasons, text: "{{ table('weather', {'season': item}).rows[line].text }}"}
              - {text: "{{ tables.weather.note }}", size: 0.88em}

  - page:
      - {part: top, with: {title: Meetings, number: 2}}
      - gap: 6mm
        row:
          - repeat: regions
            as: key, region
            let: {by_night: "{{ table(key ~ ' creature', {'night': 'yes'}).rows }}"}
            column:
              - {part: head, with: {title: "{{ region.name }}", die: d6}}
              - header: 1
                abreast: 1
                table:
                  - row: ["", By day, By night]
                  - repeat: table(key ~ ' creature').rows
                    as: entry
                    let: {pair: "{{ [entry, by_night[loop.index0]] | unique('text') }}"}
                    row:
                      - {text: "{{ entry.range }}", style: die}
                      - repeat: pair
                        across: "{{ 3 - loop.length }}"
                        text:
                          - "{{ item.text[0] | upper }}{{ item.text[1:] }} "
                          - {text: "{{ item.fields.number }}\u00a0{{ item.fields.nature[0] | upper }}", style: dice}
                          - {if: loop.length == 1, text: " at any hour", style: strapline}
      - {text: "Take the next line of the region's encounter sheet, or roll here. After each creature is its number, and whether it is a **B**east, **F**olk or **U**ncanny.", style: aside, before: 0.8mm, after: 1.5mm}
      - grow: 1
        gap: 6mm
        row:
          - repeat: "['beast', 'folk', 'uncanny']"
            as: nature
            column:
              - {part: rolls, with: {list: "{{ tables[nature ~ '_activity'] }}"}}
              - {part: head, with: {title: "Known as…", die: d12}}
              - abreast: 2
                size: 0.92em
                stripe: none
                before: 0.5mm
                after: 0
                table:
                  - repeat: tables[nature ~ '_name'].rows
                    row: [{text: "{{ item.range }}", style: die, padding: 0}, {text: "{{ item.text }}", padding: 0 0 0 0.3em}]
          - column: [{part: rolls, with: {list: "{{ tables.reaction }}"}}]
      - gap: 6mm
        before: 2mm
        row:
          - repeat: regions
            as: key, region
            column:
              - {part: head, with: {title: "Music for the {{ region.short }}"}}
              - before: 0.8mm
                gap: 3mm
                reflow: no
                row:
                  - repeat: music.cues[key]
                    as: scene, cue
                    align: centre
                    column: [{part: cue-code, with: {side: 17.5mm}, place: centre}, {text: "{{ scene }}", style: tag, size: 9pt}]

  - page:
      - {part: top, with: {title: "Camp, town and life path", number: 3}}
      - grow: 1
        gap: 6mm
        row:
          - repeat: "['camp_event', 'town_event', 'rumour']"
            column: [{part: rolls, with: {list: "{{ tables[item] }}"}}]
      - gap: 6mm
        before: 2mm
        row:
          - repeat: "['birth', 'trade', 'turning', 'keepsake']"
            column: [{part: rolls, with: {list: "{{ tables[item] }}"}}]

  - page:
      - {part: top, with: {title: Herbs and company, number: 4}}
      - grow: 1
        gap: 6mm
        row:
          - width: 25%
            column:
              - {part: head, with: {title: Foraging, die: "{{ tables.foraging.die }}"}}
              - {text: "{{ tables.foraging.note }}", style: aside, before: 1mm}
              - {space: 1mm, grow: 1}
              - repeat: tables.foraging.rows
                group:
                  - row:
                      - {text: "{{ item.range }}", style: die, align: left}
                      - {text: "{{ item.odds }}", style: strapline, grow: 0}
                  - "{{ item.text }}"
                  - part: between
          - column:
              - {part: head, with: {title: Herbs, die: "{{ tables.herb.die }}"}}
              - header: 1
                widths: auto * * *
                table:
                  - row: ["", {repeat: tables.herb.rows, text: "{{ item.range }} {{ game.rarities[loop.index0] }}"}]
                  - repeat: terrains | selectattr('herbs')
                    as: terrain
                    row:
                      - {text: "{{ terrain.name }}", bold: yes, colour: "{{ terrain.region }}", valign: middle}
                      - repeat: "table('herb', {'terrain': terrain.herbs}).rows"
                        gap: 1mm
                        padding: 0.45em 0.3em
                        row:
                          - {image: "art/herbs/{{ item.fields.picture }}.svg", width: 15.5mm, before: 0, after: 0, valign: middle, decoration: yes}
                          - {text: "**{{ item.text }}.** {{ item.fields.use }}", valign: middle}
              - {space: 1mm, grow: 1}
              - {part: head, with: {title: Companions, die: "{{ tables.personality.die }}"}}
              - header: 1
                table:
                  - row: ["", "", Likes, Dislikes, On breaking]
                  - repeat: tables.personality.rows
                    row:
                      - {text: "{{ item.range }}", style: die}
                      - "**{{ item.text }}**"
                      - "{{ item.fields.like }}"
                      - "{{ item.fields.dislike }}; {{ item.fields.second_dislike }}"
                      - "{{ item.fields.breaks }}"
              - {text: "{{ game.patience }}", style: aside}
