# A whole evening's play in eight pages, folded from one side of one sheet.
use: house
title: "{{ game.title }}: pocket edition"
let: {shop: "{{ paper.safe > 30 }}"} # its wide margins need a larger page
page-size: "{{ 'quarter' if shop else 'eighth' }}"
margin: 6mm
size: "{{ 10 if shop else 8 }}pt"
leading: 1.08
shrink: 0.85
styles:
  head: {size: 1.12em}
parts:
  # With `list` and, if it has one, `lead`: a table run together as a paragraph.
  run:
    - before: 0.6mm
      text:
        - {if: lead is defined, text: "**{{ lead }}** "}
        - repeat: list.rows
          text:
            - {text: "{{ item.range }}\u00a0", style: die}
            - "{{ item.text }} "
            - {if: item.fields.truth is defined, text: "({{ item.fields.truth | lower }}) ", style: strapline}

  # With `list`.
  section:
    - {part: head, with: {title: "{{ list.title }}", die: "{{ list.die }}"}}
    - part: run

document:
  - align: centre
    page:
      - part: briar
      - {space: , grow: 1}
      - {heading: "{{ game.title }}", style: masthead, align: centre, level: 1}
      - {text: "{{ game.subtitle }}", italic: yes, size: 9pt, before: 1mm}
      - {image: art/dowager.svg, width: 100%, before: 2mm, after: 2mm, alt: An ancient thorn tree in blossom.}
      - {text: "{{ game.motto }}", style: tag}
      - {space: 1mm, grow: 1}
      - part: briar
  - size: 1.075em
    page:
      - {part: head, with: {title: What is going on}}
      - {text: "{{ game.pitch }}", italic: yes, before: 1mm}
      - {text: "{{ game.secret }}", before: 1mm}
      - {space: 1mm, grow: 1}
      - {part: head, with: {title: Each day}}
      - {repeat: game.day, as: "time, step", text: "**{{ time }}.** {{ step }}", before: 0.5mm}
      - {text: "{{ game.advance }}", before: 0.5mm}
      - {space: 1mm, grow: 1}
      - {track: "{{ game.weeks }}", label: Weeks, cell: 2.6mm, after: 0}
  - page:
      - {part: land, with: {show: map, names: no, coordinates: none}, width: "{{ '72mm' if shop }}", place: centre}
      - {space: 1mm, grow: 1}
      - {part: places}
      - {space: 1mm, grow: 1}
      - text:
          - {text: "Watches a hex: ", style: tag}
          - {repeat: terrains, text: "{{ item.name | lower }}\u00a0{{ item.watches }}{{ '.' if loop.last else ', ' }}"}
  - page:
      - {part: head, with: {title: Creatures, die: "d6: day / night"}}
      - repeat: regions
        as: key, region
        let: {by_night: "{{ table(key ~ ' creature', {'night': 'yes'}).rows }}"}
        before: 0.8mm
        text:
          - "**{{ region.short }}** "
          - repeat: table(key ~ ' creature').rows
            as: entry
            let: {pair: "{{ [entry, by_night[loop.index0]] | unique('text') }}"}
            text:
              - {text: "{{ entry.range }}\u00a0", style: die}
              - {repeat: pair, text: "{{ item.text }}\u00a0({{ item.fields.number }}){{ ' ' if loop.last else ' / ' }}"}
      - {space: 1mm, grow: 1}
      - {part: section, with: {list: "{{ tables.reaction }}"}}
      - {space: 1mm, grow: 1}
      - {part: head, with: {title: Companions, die: "d8: like; dislikes"}}
      - repeat: tables.personality.rows
        text:
          - {text: "{{ item.range }} ", style: die}
          - "**{{ item.text[4:] }}:** {{ item.fields.like }}; *{{ item.fields.dislike }}, {{ item.fields.second_dislike }}*"
  - page:
      - {part: head, with: {title: Weather, die: "{{ tables.weather.die }}"}}
      - repeat: "['spring', 'summer', 'autumn', 'winter']"
        as: season
        group:
          - {part: run, with: {lead: "{{ season | capitalize }}", list: "{{ table('weather', {'season': season}) }}"}}
          - {space: , grow: 1}
      - "{{ tables.weather.note }}"
      - {space: 1mm, grow: 1}
      - {part: head, with: {title: Travelling music}}
      - before: 0.5mm
        row:
          - repeat: regions
            as: key, region
            let: {cue: "{{ music.cues[key].Travel }}"}
            column: [{part: cue-code, with: {side: 16mm}, place: centre}, {text: "{{ region.short }}", style: tag, align: centre}]
  - page:
      - {part: section, with: {list: "{{ tables.camp_event }}"}}
      - {space: 1mm, grow: 1}
      - {part: head, with: {title: Life path, die: d6 each}}
      - repeat: "['birth', 'trade', 'turning']"
        as: step
        part: run
        with: {lead: "{{ tables[step].title }}", list: "{{ tables[step] }}"}
  - page:
      - {part: section, with: {list: "{{ tables.town_event }}"}}
      - {space: 1mm, grow: 1}
      - {part: section, with: {list: "{{ tables.foraging }}"}}
  - page:
      - {part: section, with: {list: "{{ tables.rumour }}"}}
      - {space: 1mm, grow: 1}
      - {part: head, with: {title: Herbs, die: "d6: {{ tables.herb.rows | join(', ', 'range') }}"}}
      - repeat: terrains | selectattr('herbs')
        before: 0.5mm
        text: "**{{ item.name }}** {{ table('herb', {'terrain': item.herbs}).rows | join(', ', 'text') }}"
