# Typed, cut out and photocopied: black only, with headings on strips of tape.
fonts: {text: courier, title: atkinson}
colours: {accent: "#000000", second: "#000000", red: "#000000", grey: "#333333", wash: "#eeeeee", paper: "#f4f2ec",
  card-2: ink, card-3: ink, card-4: ink, card-5: ink, card-6: ink, card-7: ink, card-8: ink}
styles:
  body: {size: 8.8pt, leading: 1.25}
  prose: {align: left, indent: 0, hyphenate: no}
  paragraph: {after: 0.6em}
  entry: {after: 0.3em}
  heading: {bold: yes, caps: upper}
  heading-1: {size: 2em, colour: white, fill: ink, padding: 0.2em 0.35em}
  heading-2: {size: 1.3em, border: 2, sides: bottom, padding: 0 0 0.1em, after: 0.4em}
  heading-3: {font: text, underline: yes, size: 1.05em}
  heading-4: {caps: none}
  heading-5: {caps: upper, tracking: 0}
  link: {underline: yes}
  code: {size: 1em, bold: yes}
  code-block: {size: 0.92em, border-colour: ink}
  list: {marker: ★ - +, after: 0.6em, gap: 0.2em}
  rule: {dash: 4 3, stroke: ink, thickness: 0.8}
  cell: {padding: 0.2em 0.45em}
  table: {rules: 1.4, row-rules: 0.3}
  sidebar: {border: 1, dash: 5 3, size: 1em}
  readaloud: {border: 4}
  box-title: {caps: upper}
  contents-1: {bold: yes, caps: upper}
  label: {caps: upper, bold: yes, tracking: 0}
  title: {bold: yes, caps: upper, size: 36pt}
  byline: {caps: none, tracking: 0}
  folio: {bold: yes}
  card: {size: 8.8pt, leading: 1.15}
  card-frame: {border: 1.6, radius: 0, padding: 1.1mm}
  card-head: {radius: 0}
  card-title: {caps: upper, size: 1.3em}
  card-cost: {font: title, radius: 0}
  card-type: {caps: upper, bold: yes, tracking: 0, fill: none, border: 0.7, sides: bottom, dash: 3 2}
  card-body: {padding: 1.4mm 1mm}
  card-name: {caps: upper}
  card-label: {bold: yes, tracking: 0, colour: ink}
  card-stats: {border: 0.7, dash: 3 2}
  card-stat: {font: title}
  card-stat-label: {tracking: 0}
  card-token: {font: title}
  card-back: {border: 2, double: 0, radius: 0, dash: 7 4}
  card-back-title: {caps: upper}

parts:
  title-page:
    - grow: 1
      canvas:
        - {shape: rectangle, x: 3%, y: 3%, width: 94%, height: 94%, dash: 7 4, thickness: 1.2}
        - {x: 50%, y: 33%, width: 92%, height: 34%, anchor: centre, rotate: -4, fill: ink, padding: 1.3em, valign: middle,
           shrink: 0.4, column: [{text: "{{ book.title }}", style: title, size: 3.4em, colour: white, lines: 12}]}
        - {if: book.subtitle, text: "{{ book.subtitle }}", style: subtitle, size: 1.33em, x: 53%, y: 55%,
           width: 76%, anchor: top, rotate: 2.5, border: 1.5, fill: white, padding: 0.6em, lines: 4, shrink: 0.5}
        - {x: 50%, y: 92%, width: 80%, anchor: bottom, rotate: -1.5, align: centre,
           column: [{text: "{{ book.author }}", style: byline, size: 1.14em}, "{{ book.date }}"]}
