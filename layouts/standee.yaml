# One half of a standee: the figure, and the base tab below it. A pack replaces this with a layouts/standee.yaml.
# `standee` has `name`, `number`, `colour`, `width`, `figure_height`, `tab_height` and `is_mirrored`, and its `image`
# with the `image_box` (x, y, width and height) that stands it on the tab.
page-size: "{{ standee.width }}x{{ standee.figure_height + standee.tab_height }}pt"
trimmed: yes
align: centre
hyphenate: no
figures: lining
size: 6pt
shrink: 0.2
let:
  badge: "{{ min(17, standee.width / 5.5 + 2) }}"
document:
  - margin: "{{ standee.figure_height + 1 }} 0.8mm 1"
    valign: middle
    backdrop:
      - {image: "{{ standee.image }}", colour: "{{ standee.colour }}", mirror: "{{ 'across' if standee.is_mirrored }}",
         x: "{{ standee.image_box.x }}", y: "{{ standee.image_box.y }}", width: "{{ standee.image_box.width }}",
         height: "{{ standee.image_box.height }}", before: 0, after: 0}
      - {if: standee.number, text: "{{ standee.number }}", bold: yes, size: "{{ 0.72 * badge }}", leading: 1, lines: 1,
         valign: middle, fill: white, border: 0.6, border-colour: "{{ standee.colour }}", radius: "{{ badge / 2 }}",
         x: 2, y: 2, height: "{{ badge }}", width: "{{ badge * (1.3 if standee.number | length > 2 else 1) }}"}
    page:
      - {text: "{{ standee.name }} {{ standee.number }}", bold: yes, colour: "{{ standee.colour }}", leading: 1.05,
         size: "{{ min(16, standee.width / 12 + 4) }}", lines: 3}
