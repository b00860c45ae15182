# The sheet that `printkit roll -o` makes, from `title`, `results`, `seed` and `settings`.
title: "{{ title }}"
margin: 14mm 15mm
let: {letters: "{{ results | map('length') | sum + 45 * results | length }}"}
size: "{{ 13 if letters < 2600 else 11.5 if letters < 4400 else 10 if letters < 7500 else 8.5 }}"
document:
  - columns: "{{ 1 if results | length <= 24 else 2 if results | length <= 110 else 3 }}"
    pages: 1
    banner:
      - {text: "{{ title }}", style: title, size: 24pt, lines: 2, title: "{{ title }}"}
      - align: centre
        size: 11pt
        italic: yes
        before: 1.5mm
        figures: lining
        text:
          - {repeat: settings, as: "name, choice", text: "{{ name | capitalize }}: {{ choice }} · "}
          - "Seed {{ seed }}"
      - {rule: , stroke: accent, thickness: 0.8, double: 1.8, before: 2mm, after: 3mm}
    chapter:
      - repeat: results
        gap: 0.5em
        padding: "{{ 0.36 if results | length <= 24 else 0.18 }}em 0"
        border: 0.25
        border-colour: faint
        sides: bottom
        row:
          - tick:
          - {text: "{{ loop.index }}", width: "{{ 0.55 * (loop.length | string | length) + 0.2 }}em", align: right,
             bold: yes, colour: accent, figures: lining}
          - "{{ item }}"
