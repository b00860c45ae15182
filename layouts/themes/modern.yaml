# Plain and open: one sans-serif family, ragged lines, and space between paragraphs.
fonts: {text: atkinson, title: atkinson}
colours: {accent: "#0f5c8c", second: "#0f5c8c", wash: "#eef3f6", paper: "#f7f9fa"}
styles:
  body: {size: 9pt, leading: 1.38}
  prose: {align: left, indent: 0}
  paragraph: {after: 0.55em}
  entry: {after: 0.3em}
  heading: {bold: yes}
  heading-1: {size: 2.1em, colour: accent}
  heading-2: {size: 1.35em, before: 1.1em, after: 0.3em}
  heading-3: {size: 1.08em, colour: accent}
  heading-5: {caps: upper, size: 0.88em, before: 0.9em, after: 0.2em}
  code-block: {border: 0, fill: wash, size: 0.9em}
  list: {after: 0.6em, gap: 0.2em}
  table: {rules: 0.9, row-rules: 0.2, size: 0.92em}
  cell: {padding: 0.25em 0.4em}
  sidebar: {border: 0, fill: wash, radius: 3}
  contents-1: {bold: yes}
  label: {caps: upper, bold: yes, size: 0.85em}
  title: {bold: yes, align: left, size: 34pt, colour: accent}
  subtitle: {align: left, italic: no}
  byline: {align: left, caps: none, tracking: 0, bold: yes}
  card: {size: 9pt, leading: 1.25}
  card-frame: {border: 0.8, radius: 0, padding: 0.4}
  card-head: {radius: 0, padding: 2mm 2mm 2mm 2.6mm}
  card-title: {size: 1.35em}
  card-type: {caps: upper, bold: yes, size: 0.8em, tracking: 70, align: left, padding: 0.9mm 2.6mm, before: 0}
  card-body: {padding: 1.8mm 2.6mm}
  card-label: {bold: yes, tracking: 0}
  card-stats: {border: 0, fill: wash, padding: 1.2mm 0}
  card-stat-label: {tracking: 0}
  card-back: {border: 4, double: 0, radius: 0}

parts:
  title-page:
    - {space: , grow: 1}
    - {rule: , thickness: 5, stroke: accent, after: 1.9em}
    - {text: "{{ book.title }}", style: title, size: 3.3em, lines: 12}
    - {text: "{{ book.subtitle }}", style: subtitle, size: 1.33em, before: 4mm}
    - {space: , grow: 3}
    - {text: "{{ book.author }}", style: byline, size: 1.14em}
    - "{{ book.date }}"
