# One panel of a box or a divider. A pack replaces this design with a layouts/box.yaml of its own.
# `panel` has `name` (front, back, side or tab), `width` and `height`.
# `box` has `title`, `subtitle`, `colour`, `art` and `back_art`. On a divider, the title is its label.
page-size: "{{ panel.width }}x{{ panel.height }}pt"
trimmed: yes
align: centre
hyphenate: no
figures: lining
size: 6pt # a page must be one line high, and a side may be only 5 mm
shrink: 0.2
let:
  unit: "{{ min(panel.width, 1.2 * panel.height) / 180 }}" # 1 for a poker deck
  has_text: "{{ box.title or box.subtitle }}"
  cover: "{{ box.back_art if panel.name == 'back' and box.back_art else '' if box.title or box.subtitle else box.art }}"
document:
  - if: panel.name in ('front', 'back')
    margin: "{{ 11 * unit }}"
    backdrop:
      - {if: cover, image: "{{ cover }}", fit: cover, colour: "{{ box.colour }}", x: 0, y: 0, width: 100%, height: 100%}
    page:
      - if: has_text and not cover
        grow: 1
        border: 0.9
        double: 1.8
        border-colour: "{{ box.colour }}"
        # The top clears the thumb notch.
        padding: "{{ min(22, 22 * unit) }} {{ 8 * unit }} {{ 9 * unit }}"
        valign: middle
        column:
          - {text: "{{ box.title }}", font: title, bold: yes, size: "{{ max(7, 21 * unit) }}", leading: 1.1,
             colour: "{{ box.colour }}", lines: "{{ min(5, box.title | wordcount) or 1 }}"}
          - {if: not box.art and unit > 0.6, part: card-ornament, with: {dye: "{{ box.colour }}"}, colour: "{{ box.colour }}"}
          - {text: "{{ box.subtitle }}", italic: yes, size: "{{ max(7, 10.5 * unit) }}", leading: 1.15, before: "{{ 2 * unit }}"}
          - {if: box.art, image: "{{ box.art }}", colour: "{{ box.colour }}", grow: 1, height: 25%, before: "{{ 7 * unit }}",
             after: 0, decoration: yes}
  - if: panel.name in ('side', 'tab')
    margin: "0.6mm {{ 0.5 if panel.name == 'tab' else 3 }}mm"
    valign: middle
    page:
      - {text: "{{ box.title }}", font: title, bold: yes, colour: "{{ box.colour }}", leading: 1.05,
         size: "{{ 11 if panel.name == 'tab' else max(7, min(0.42 * panel.height, panel.width / 9)) }}",
         lines: "{{ min(3, box.title | wordcount) or 1 }}"}
