use: [house]
title: "{{ records[0].title or game.title ~ ': setting sheet' }}"
author: "{{ records[0].byline }}"
document:
  - {repeat: records, as: land, spread: [{part: setting-sheet}], title: "{{ land.title }}"}

styles:
  marker-disc: {anchor: centre, width: 4.6mm, height: 4.6mm, border: 0.6, border-colour: accent, fill: white, valign: middle,
                align: centre, size: 8pt, leading: 1, bold: yes, figures: lining, colour: accent}
  zone-label: {size: 9pt, leading: 1, italic: yes}
  scale-label: {size: 8pt, figures: lining, leading: 1}

parts:
  # With `land`.
  setting-sheet:
    - grow: 1
      style: entry
      size: "{{ 9.7 if zones | length > 9 and not flat else 10.8 if zones | length > 5 else 12 }}"
      leading: 1.12
      shrink: 0.65
      let:
        zones: "{{ land.zones }}"
        placed: "{{ zones | rejectattr('height', 'eq', '') | sort(attribute='height') }}"
        unplaced: "{{ zones | selectattr('height', 'eq', '') | list }}"
        flat: "{{ zones | written and not placed }}"
        celsius: "{{ land.scale == 'C' }}"
      column:
        - gap: "{{ 2 * paper.safe + 3 }}"
          row:
            - column:
                - {part: sheet-heading, with: {sheet: "{{ land }}"}}
                - {if: not flat, part: summary, before: 1.5mm}
            # A flat setting has its own view below, so its summary can stand beside the title.
            - {if: flat, column: [{part: summary}]}
            - {image: "{{ land.picture or 'art/landscape.svg' }}", height: "{{ 29 if land.picture else 24 }}mm", width: "50% - {{ paper.safe + 1.5 }}",
               alt: "A view of {{ land.title or 'the coast' }}", if: "land.picture if edition == 'large-print' else not flat"}
        - if: edition != 'large-print'
          grow: 1
          height: "{{ '40mm' if placed or flat else '26mm' }}"
          before: 2.5mm
          after: 3mm
          decoration: yes
          canvas: [{part: "{{ 'level-ground' if flat else 'cross-section' }}"}]
        - {if: "placed and unplaced and edition != 'large-print'", part: unplaced-zones, after: 3mm, decoration: yes}
        - columns: 4
          gap: 4.5mm
          gutter: "{{ 2 * paper.safe + 3 }}"
          divider: 0.3
          border-colour: faint
          flow:
            - {repeat: zones, as: zone, part: "{{ 'zone' if zone | written else 'blank-zone' }}", keep: together,
               after: "{{ 5 if edition == 'large-print' else 2 }}mm"}
            - if: not (zones | written)
              gap: 1mm
              reflow: no
              after: 1mm
              row:
                - {text: Degrees, style: label, grow: 0}
                - {repeat: "['F', 'C']", group: [{tick: "{{ land.scale == item }}", sets: "scale={{ item }}", prompt: "Temperatures are in °{{ item }}"},
                   {text: "°{{ item }}", grow: 0}]}
            - repeat: "[['Natural risks', land.risks, 3], ['The locals', land.locals, 7]]"
              as: label, answer, room
              group:
                - {heading: "{{ label }}", level: 0, style: column-head, size: 1.15em, align: left, before: 0.5mm}
                - {if: answer, text: "{{ answer }}", after: 1.3mm, hyphenate: yes}
                - {if: not answer, field: "{{ answer }}", lines: "{{ room }}", after: 1.3mm}
            - keep: together
              column:
                - {heading: The firm’s Associate, level: 0, style: column-head, size: 1.15em, align: left, before: 2mm}
                - repeat: land.associate
                  as: key, answer
                  group:
                    - {if: answer, text: [{text: "{{ key | capitalize }}. ", style: term}, "{{ answer }}"]}
                    - {if: not answer, part: answer, with: {label: "{{ key | capitalize }}", value: "{{ answer }}"}}

  summary:
    - {field: "{{ land.summary }}", size: 1.08em, after: "{{ '5mm' if edition == 'large-print' }}", lines: "{{ '' if land.summary else 3 }}"}

  zone:
    - let:
        degrees: "{{ [zone.coldest, zone.hottest] | reject('eq', '') }}"
      column:
        - if: zone.name
          text: [{text: "{{ loop.index }} ", style: rank}, {text: "{{ zone.name }}", style: term},
                 {if: "zone.height != ''", text: " · {{ zone.height | thousands | replace('-', '−') }}\u00a0ft", style: gloss, figures: lining}]
        - {if: not zone.name, part: answer, with: {label: "{{ loop.index }}", value: "{{ zone.name }}"}}
        - {if: "not zone.name and zone.height != ''", text: "{{ zone.height | thousands }} ft", style: gloss}
        - if: degrees
          size: 0.9em
          figures: lining
          colour: "#4d4d4d"
          text:
            - repeat: "['F', 'C']"
              as: unit
              group:
                - {if: unit == 'C', text: " · "}
                - repeat: degrees
                  let:
                    converted: "{{ item if celsius == (unit == 'C') else ((item - 32) / 1.8 if unit == 'C' else item * 1.8 + 32) | round }}"
                  text: "{{ '' if loop.first else ' to ' }}{{ converted | string | replace('-', '−') }}"
                - " °{{ unit }}"
        - {if: not degrees, part: answer, with: {label: Temperature, value: "{{ zone.coldest }}"}, size: 0.9em}
        - {field: "{{ zone.text }}", hyphenate: yes, prompt: " "}

  blank-zone:
    - column:
        - {part: answer, with: {label: "{{ loop.index }}. Name", value: "{{ zone.name }}"}}
        - gap: 0.8mm
          reflow: no
          style: prompt
          row:
            - repeat: "[[zone.height, 'ft'], [zone.coldest, '° to'], [zone.hottest, '°']]"
              as: answer, unit
              group: [{field: "{{ answer }}", lines: 1, size: 9pt}, {text: "{{ unit }}", grow: 0, valign: bottom}]
            - {tick: , sets: "zones/{{ loop.index0 }}/feature", prompt: "{{ zone.feature.help }}", valign: bottom}
            - {text: feature, grow: 0, valign: bottom}
        - {field: "{{ zone.text }}", lines: 2, prompt: "{{ zone.text.help if loop.first else ' ' }}"}

  # Zones go by turns up the left flank and down the right one. Each has a strip of its own, and its name stands
  # over the lower ground beside it, so nothing can collide.
  cross-section:
    - let:
        heights: "{{ (placed | map(attribute='height') | list) or [0, 6000] }}"
        low: "{{ min(0, heights | first) }}"
        span: "{{ max(10, (heights | last) - low) }}"
        step: "{{ [2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000, 20000, 50000] | select('ge', span / (6 if placed else 3)) | first }}"
        flanks: "{{ [[-1, placed[0::2]], [1, placed[1::2] | reverse | list]] }}"
        belted: "{{ span >= 1500 and low == 0 and edition != 'ink-saver' }}"
        sky: "{{ 'paper' if edition == 'screen' else 'white' }}"
      group:
        - {if: not placed, text: "Sketch the land here, and number its zones.", style: prompt, x: 15mm}
        # A mountain is cut out of the belts of vegetation by painting the sky over them.
        - if: placed and belted
          group:
            - {image: art/belts.svg, fit: cover, x: 15mm, y: 16%, width: 100% - 15.3mm, height: 84% - 0.2mm}
            - smooth: yes
              closed: yes
              fill: "{{ sky }}"
              stroke: none
              path:
                - part: skyline
                - {repeat: "[['100%', '15%'], ['14.7mm', '15%']]", point: , x: "{{ item[0] }}", y: "{{ item[1] }}", corner: yes}
        - repeat: range((low / step) | round(0, 'ceil') * step, low + span + 1, step)
          let: {level: "{{ 17 + 75 * (low + span - item) / span }}%"}
          group:
            - {if: not placed, rule: , x: 15mm, y: "{{ level }}", width: 100% - 15mm, stroke: faint, thickness: 0.3, dash: 1 2.5}
            - {text: "{{ item | thousands | replace('-', '−') }} ft", style: scale-label, x: 12.4mm, y: "{{ level }}", anchor: right}
            - {rule: , x: 12.9mm, y: "{{ level }}", width: 1.8mm, stroke: accent}
            - {if: loop.index is odd and not loop.last, shape: rectangle, x: 13.7mm, y: "{{ level }}", anchor: bottom left, width: 1mm,
               height: "{{ 75 * step / span }}%", fill: accent, stroke: none}
        - {shape: rectangle, x: 13.7mm, y: 17%, width: 1mm, height: 83%, stroke: accent}
        - if: placed
          group:
            - {path: [{part: skyline}], smooth: yes, closed: yes, stroke: second, thickness: 1.1,
               fill: "{{ 'wash' if not belted }}", hatch: "{{ '3mm' if edition == 'ink-saver' else '1.5mm' if not belted }}"}
            - {if: "placed | selectattr('feature') | list and heights[:2] | last < low + 0.7 * span", text: "○ a band of height\u2003☐ a feature",
               style: scale-label, italic: yes, x: 100%, y: 17%, anchor: right}
        - {repeat: flanks, as: "side, flank", group: [{repeat: flank, as: zone, part: zone-spot, with: {what: marker}}]}

  # A zone with no height has no point on the mountain, so it stands at the foot of the diagram.
  unplaced-zones:
    - columns: 4
      gap: 4.5mm
      row-gap: 1mm
      gutter: "{{ 2 * paper.safe + 3 }}"
      grid:
        - {text: "Height not surveyed:", style: scale-label, italic: yes, align: right, valign: middle}
        - repeat: unplaced
          as: zone
          gap: 1.5mm
          row:
            - {text: "{{ zones.index(zone) + 1 }}", style: marker-disc, radius: "{{ '0' if zone.feature else '2.3mm' }}"}
            - {text: "{{ zone.name if zone.name | length < 36 }}", style: zone-label, valign: middle}

  skyline:
    - {point: , x: 14.7mm, y: 100%, corner: yes}
    - {repeat: flanks, as: "side, flank", group: [{repeat: flank, as: zone, part: zone-spot, with: {what: point}}]}
    - {point: , x: 100%, y: 100%, corner: yes}

  zone-spot:
    - let:
        strip: "{{ ((44 if side < 0 else 50) - paper.safe / 5) / loop.length }}"
        across: "{{ 6 + strip * loop.index if side < 0 else 100 - strip * (loop.length - loop.index0) }}%"
        level: "{{ 17 + 75 * (low + span - zone.height) / span }}%"
      group:
        # Each zone stands on a shoulder, which falls away below its name.
        - {if: what == 'point' and side < 0, point: , x: "{{ across }} - {{ strip * 0.22 }}%", y: "{{ level }} + 1.2%"}
        - {if: what == 'point', point: , x: "{{ across }}", y: "{{ level }}"}
        - {if: what == 'point' and side > 0, point: , x: "{{ across }} + {{ strip * 0.3 }}%", y: "{{ level }} + 1.2%"}
        - if: what == 'marker'
          group:
            - {text: "{{ zones.index(zone) + 1 }}", style: marker-disc, x: "{{ across }}", y: "{{ level }}",
               radius: "{{ '0' if zone.feature else '2.3mm' }}"}
            # A name too long for its strip is in the key below.
            - if: zone.name and zone.name | length < strip * 3.1 and zone.name.split() | map('length') | max < strip * 1.6
              text: "{{ zone.name }}"
              style: zone-label
              x: "{{ across }} - {{ side * 1 }}mm"
              y: "{{ level }} - 2.7mm"
              width: "{{ strip }}% - 1mm"
              anchor: "bottom {{ 'right' if side < 0 else 'left' }}"
              align: "{{ 'right' if side < 0 else 'left' }}"

  # A flat setting's zones are the stops on a road, below a view.
  level-ground:
    - {image: "{{ land.picture or 'art/town.svg' }}", y: 100% - 13mm, anchor: bottom left, width: 100%, height: 100% - 13mm, valign: bottom}
    - {path: [{point: , x: 0, y: 100% - 13mm}, {point: , x: 100%, y: 100% - 13mm}, {point: , x: 100%, y: 100% - 10mm}, {point: , x: 0, y: 100% - 10mm}],
       closed: yes, fill: wash, stroke: second, thickness: 0.7, hatch: 1mm}
    - repeat: zones | slice(2)
      as: half
      let: {start: "{{ 0 if loop.first else 50 + paper.safe / 6.5 }}"}
      group:
        - repeat: half
          as: zone
          let:
            strip: "{{ (50 - paper.safe / 6.5) / loop.length }}"
            across: "{{ start + strip * (loop.index - 0.5) }}%"
          group:
            - {text: "{{ zones.index(zone) + 1 }}", style: marker-disc, x: "{{ across }}", y: 100% - 10.6mm,
               radius: "{{ '0' if zone.feature else '2.3mm' }}"}
            - {if: zone.name and zone.name | length < strip * 2.8 and zone.name.split() | map('length') | max < strip * 1.7,
               text: "{{ zone.name }}", style: zone-label, x: "{{ across }}", y: 100% - 7.5mm, width: "{{ strip }}% - 1mm", anchor: top, align: centre}
