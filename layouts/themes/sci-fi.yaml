# A ship's manual: squared type, instrument rules and panels, in slate, cyan and signal orange.
fonts:
  exo:
    regular: exo-2/Exo2_400Regular.ttf
    italic: exo-2/Exo2_400Regular_Italic.ttf
    bold: exo-2/Exo2_700Bold.ttf
    bold-italic: exo-2/Exo2_700Bold_Italic.ttf
  oxanium: {regular: oxanium/Oxanium_400Regular.ttf, bold: oxanium/Oxanium_700Bold.ttf}
  text: exo
  title: oxanium
colours: {accent: "#086a80", second: "#c2480f", slate: "#16232f", wash: "#e9f1f4", grey: "#55626b", paper: "#f6f9fa"}
styles:
  body: {size: 9pt, leading: 1.36, figures: lining}
  prose: {align: left, indent: 0}
  paragraph: {after: 0.55em}
  entry: {after: 0.3em}
  heading: {bold: yes, caps: upper, tracking: 40}
  heading-1: {size: 2.3em, colour: slate, leading: 1.05, before: 0, after: 0}
  heading-2:
    {size: 1.25em, colour: accent, border: 3, border-colour: second, sides: left, padding: 0.1em 0 0 0.55em,
     before: 1.2em, after: 0.4em}
  heading-3: {size: 1.05em, colour: slate, before: 0.9em, after: 0.2em}
  heading-4: {caps: none, tracking: 0, colour: accent}
  heading-5: {font: title, caps: upper, size: 0.88em, colour: second, before: 0.9em, after: 0.2em}
  heading-6: {caps: none, tracking: 0, bold: no}
  code-block: {border: 0, fill: wash}
  list: {marker: ▸ –, after: 0.6em, gap: 0.2em}
  marker: {colour: second}
  rule: {stroke: accent, dash: 1 2, thickness: 0.8}
  table: {rules: 1, stripe: wash, size: 0.92em, border-colour: slate}
  table-header: {font: title, caps: upper, tracking: 30, colour: accent, size: 0.94em}
  cell: {padding: 0.28em 0.5em}
  readaloud: {italic: no, fill: wash, border: 2.5, padding: 0.6em 0.9em, before: 0.8em, after: 0.8em}
  sidebar: {border: 1.2, sides: top bottom, border-colour: second, fill: "#fdf3ec", padding: 0.7em 0.9em}
  box-title: {font: title, caps: upper, tracking: 50, colour: second}
  stat-block: {border: 2.5, sides: top, border-colour: slate, fill: wash, padding: 0.8em 0.9em}
  stat-name: {caps: upper, tracking: 30, colour: slate, size: 1.3em}
  contents-1: {font: title, bold: yes, caps: upper, tracking: 30, before: 0.7em}
  label: {font: title, caps: upper, bold: yes, size: 0.85em}
  title: {bold: yes, caps: upper, align: left, tracking: 40, colour: slate}
  subtitle: {align: left, italic: no, colour: accent}
  byline: {font: title, align: left, caps: upper, tracking: 80}
  running-head: {font: title, caps: upper, tracking: 120, size: 7pt}
  folio: {font: title, bold: yes, colour: accent}
  card: {size: 9pt, leading: 1.22}
  card-frame: {radius: 0}
  card-head: {radius: 0}
  card-title: {caps: upper, size: 1.2em}
  card-cost: {font: title, radius: 0}
  card-type: {font: title, caps: upper, size: 0.8em}
  card-stat: {font: title}
  card-back: {radius: 0}

parts:
  card-ornament:
    - {image: art/signal-rule.svg, width: 80%, height: 1.5mm, colour: accent, before: 3mm, after: 3mm}
  title-page:
    - grow: 1
      shrink: 0.3
      column:
        - {space: , grow: 1}
        - {text: "{{ book.title }}", style: title, size: 3.3em, lines: 12}
        - {image: art/signal-rule.svg, width: 100%, colour: second, before: 0.8em, after: 0.9em, decoration: yes}
        - {text: "{{ book.subtitle }}", style: subtitle, size: 1.33em}
        - {space: , grow: 2}
        - {image: art/orbits.svg, width: 72%, height: 23em, place: right, colour: accent, decoration: yes}
        - {space: , grow: 1}
        - {text: "{{ book.author }}", style: byline, size: 1.14em}
        - "{{ book.date }}"
  chapter-opener:
    - {text: "{{ '0' if number < 10 }}{{ number }}", span: yes, keep: with-next, font: title, bold: yes, size: 1.3em,
       tracking: 120, colour: second, indent: 0, before: 1.4em, decoration: yes}
    - {prose: "{{ heading }}", before: 0, after: 0}
    - {image: art/signal-rule.svg, span: yes, keep: with-next, width: 100%, colour: accent, before: 0.3em, after: 1.2em,
       decoration: yes}
