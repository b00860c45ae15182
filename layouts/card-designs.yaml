# What the framed-art, full-art and spell designs share. `tone` is the colour of a part's type.
use: card-parts
styles:
  design-title: {font: title, bold: yes, size: 1.25em, leading: 1, lines: 2, shrink: 0.5, valign: middle}
  design-cost: {bold: yes, size: 1.25em, leading: 1, padding: 0 0.45em, radius: 1em, valign: middle, align: centre,
                fill: "#f6edd3", colour: ink, border: 0.7, border-colour: "#b39a5b"}
  design-type: {size: 0.9em, bold: yes, caps: small, tracking: 60, leading: 1, lines: 1, shrink: 0.5, valign: middle,
                align: centre, padding: 0 1.5mm}
  design-panel: {fill: wash, radius: 1mm, padding: 1.6mm 2.2mm 0.8mm, shrink: 0.5}
  design-sheet: {fill: white, radius: 1.8mm}
  design-plate: {fill: "#14110fd0", radius: 1.2mm}
  design-property: {align: centre, valign: middle, leading: 1.05, shrink: 0.5, padding: 0 0.6mm}
  design-label: {size: 7pt, bold: yes, caps: small, tracking: 30, leading: 1, lines: 1}
  design-stat: {bold: yes, size: 1.3em, leading: 1, lines: 1}

parts:
  card-title-bar:
    - height: "{{ height }}"
      gap: 1.5mm
      padding: 0.5mm 0 0.5mm 0.4mm
      row:
        - {text: "{{ face.title }}", style: design-title, colour: "{{ tone }}"}
        - {if: face.part, text: "{{ face.part }}", grow: 0, size: 0.85em, valign: middle, colour: "{{ tone }}", padding: 0 1mm 0 0}
        - {if: face.cost, text: "{{ face.cost }}", style: design-cost, grow: 0, height: "{{ 0.66 * height }}"}

  card-window:
    - if: face.picture
      image: "{{ face.picture }}"
      alt: "{{ face.title }}"
      fit: cover
      focus: "{{ face.focus }}"
      before: 0
      after: 0
      height: "{{ height }}"
      fill: wash
      colour: "{{ face.shade }}"
      border: "{{ 0 if edge == 'none' else 0.9 }}"
      border-colour: "{{ '' if edge == 'none' else edge }}"
    - if: not face.picture
      text: "{{ face.symbol or '◆' }}"
      decoration: "{{ not face.symbol }}"
      height: "{{ height }}"
      size: "{{ height * (0.55 if face.symbol else 0.2) }}"
      leading: 1
      align: centre
      valign: middle
      fill: wash
      colour: "{{ face.shade }}"

  card-copy:
    - {repeat: face.text, text: "{{ item }}", colour: "{{ tone | default('ink') }}", after: 0.4em}
    - repeat: details | default(face.details)
      size: 0.9em
      after: 0.15em
      colour: "{{ tone | default('ink') }}"
      text: [{if: item.label, text: "{{ item.label }} ", style: strong}, "{{ item.value }}"]
    - {if: face.flavour, text: "{{ face.flavour }}", italic: yes, size: 0.9em, colour: "{{ soft | default('#4a4a4a') }}", before: 0.3em}

  card-stat-rows:
    - repeat: face.stats
      as: stats
      height: "{{ height }}"
      colour: "{{ tone }}"
      align: centre
      shrink: 0.5
      row:
        - repeat: stats
          grow: "{{ item.share }}"
          valign: middle
          column:
            - {text: "{{ item.value }}", style: design-stat}
            - {text: "{{ item.label }}", style: design-label}

  card-foot:
    - {if: face.footer, text: "{{ face.footer }}", height: "{{ max(9, height) }}", size: 7pt, leading: 1, lines: 1, align: centre,
       valign: middle, colour: "{{ tone }}"}
