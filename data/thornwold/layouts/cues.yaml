# A piece of music for each region and kind of scene.
use: house
title: "{{ game.title }}: music cues"
margin: 11mm 13mm
size: 11.5pt
shrink: 0.8
document:
  - page:
      - row:
          - {heading: Music cues, style: masthead, level: 1}
          - {text: "{{ game.title }}", style: foot, grow: 0, valign: bottom}
      - part: briar
      - {text: "Cover the neighbours with your hand, scan a code, and note the track that you liked.", style: strapline, after: 3mm}
      - grow: 1
        gap: 6mm
        row:
          - repeat: regions
            as: key, region
            column:
              - {image: "art/{{ key }}.svg", width: 100%, alt: "{{ region.name }}", before: 0, after: 1.5mm}
              - {heading: "{{ region.name }}", style: head, colour: "{{ key }}", align: centre, level: 2, lines: 1, after: 1.5mm}
              - repeat: music.cues[key]
                as: scene, cue
                grow: 1
                border: 0.7
                border-colour: "{{ key }}"
                radius: 1.5mm
                padding: 1mm 2.5mm 2.5mm
                before: 2.5mm
                column:
                  - gap: 1mm
                    row:
                      - valign: middle
                        column:
                          - {text: "{{ scene }}", style: head, colour: "{{ key }}"}
                          - {text: "{{ cue.words | capitalize }}", italic: yes}
                      - {part: cue-code, with: {side: 24mm}}
                  - "{{ cue.when }}"
                  - {space: , grow: 1}
                  - {field: "", lines: "{{ 2 if paper.long > 800 else 1 }}", field-name: "{{ key }}/{{ scene }}"}
