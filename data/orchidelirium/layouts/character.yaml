use: [house]
title: "{{ game.title }}: character sheet"
document:
  - {repeat: records, as: hunter, spread: [{part: character-sheet}], title: "{{ hunter.name }}"}

parts:
  # With `hunter`.
  character-sheet:
    - let: {large: "{{ edition == 'large-print' }}"}
      grow: 1
      gap: "{{ 2 * paper.safe + 3 }}"
      style: entry
      shrink: 0.7
      row:
        - column:
            - {heading: The Particulars of a Hunter, style: page-title, level: 0, lines: 1, size: 22pt, tracking: 20}
            - part: double-rule
            - {part: answer, with: {label: Name, value: "{{ hunter.name }}"}, before: 4mm, size: 13pt}
            - {part: answer, with: {label: Former profession, value: "{{ hunter.profession }}"}, before: 3mm, size: 11.5pt}
            - {text: History, style: label, before: 3mm, size: 11.5pt}
            - {field: "{{ hunter.story }}", height: 25mm, lines: "{{ 4 if large else 3 }}"}
            - {part: ruled-head, with: {label: Belongings}, before: 3mm}
            - {gap: 3mm, reflow: no, keep: with-next, style: prompt,
               row: [{text: Card, align: centre, width: "{{ 20 if large else 13 }}mm"}, "A belonging always succeeds. Roll 7 on 2d6 to keep it."]}
            - repeat: hunter.belongings
              grow: 1
              gap: 3mm
              padding: 0.7mm 0
              reflow: no
              size: 11.5pt
              row:
                - {width: "{{ 20 if large else 13 }}mm", height: "{{ '11mm' if large and (fillable or not item.card) }}", fill: wash,
                   double: 1.2, border: 0.6, border-colour: accent, radius: 1.2mm, padding: 0 0.5mm,
                   field: "{{ item.card }}", lines: "{{ '' if item.card and not fillable else 1 }}", ruled: no, align: centre, valign: middle,
                   figures: lining, bold: yes}
                - {field: "{{ item.name }}", lines: "{{ '' if item.name and not fillable else 1 }}", valign: middle, ruled: no, border: 0.3,
                   border-colour: faint, sides: bottom}
            - {if: large, break: page}
        - column:
            - {heading: Species New to Science, style: page-title, level: 0, lines: 1, size: 22pt, tracking: 20}
            - part: double-rule
            - grow: 1
              before: 3.5mm
              reflow: no
              height: "{{ '120mm' if large }}"
              columns: 2
              gap: 3mm
              grid:
                - repeat: suits
                  as: key, suit
                  style: panel
                  keep: together
                  column:
                    - {text: "{{ suit.symbol }} {{ suit.secret }}", style: term, align: centre, lines: 1}
                    - {grow: 1, text: Sketch the flower here, style: prompt, align: centre, decoration: yes}
                    - {part: answer, with: {label: Species, value: "{{ hunter.orchids[key] }}"}, size: 9.5pt}
            - before: 3.5mm
              reflow: no
              gap: 4mm
              row:
                - column:
                    - {part: ruled-head, with: {label: Hired hands}, after: 1.2mm}
                    - columns: 3
                      gap: 1mm
                      row-gap: 1.3mm
                      grid:
                        - repeat: hands
                          gap: 1.3mm
                          row:
                            - {tick: "{{ item.name in hunter.hired_hands }}", prompt: "{{ item.name }}",
                               sets: "hired_hands/{{ loop.index0 }}={{ item.name }}"}
                            - {text: "{{ item.name }}", size: 10pt, lines: 1}
                - width: "{{ 38 if large else 29 }}mm"
                  column:
                    - {part: ruled-head, with: {label: Pennies}, after: 1.2mm}
                    - {field: "{{ hunter.pennies }}", lines: 1, ruled: no, width: 23mm, height: 23mm, place: centre, radius: 11.5mm,
                       border: 0.7, double: 1.5, border-colour: accent, padding: 4mm, style: rank, size: 22pt, valign: middle}
            - {text: Notes, style: label, before: 1.5mm, size: 11.5pt}
            - {field: "{{ hunter.notes }}", height: 26mm, lines: "{{ 3 if large else 4 }}"}
