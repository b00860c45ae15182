# A traveller's codex: calligraphic type on parchment, in indigo and old gold.
fonts:
  alegreya:
    regular: alegreya/Alegreya_400Regular.ttf
    italic: alegreya/Alegreya_400Regular_Italic.ttf
    bold: alegreya/Alegreya_700Bold.ttf
    bold-italic: alegreya/Alegreya_700Bold_Italic.ttf
  cinzel: {regular: cinzel/Cinzel_400Regular.ttf, bold: cinzel/Cinzel_700Bold.ttf}
  text: alegreya
  title: cinzel
colours: {accent: "#25365e", second: "#1f5650", gold: "#9a7426", wash: "#efe4c8", vellum: "#fffdf6", grey: "#5d564a",
  paper: "#faf3e1"}
styles:
  body: {size: 10pt, leading: 1.27, figures: lining}
  prose: {align: left, indent: 1em, columns: 2}
  opening-paragraph: {drop: 3}
  heading-1: {size: 2.3em, bold: yes, colour: accent, align: centre, leading: 1.05, tracking: 20, after: 0}
  heading-2:
    {size: 1.4em, bold: yes, colour: accent, border: 0.7, border-colour: gold, sides: bottom, padding: 0 0 0.08em,
     before: 0.95em, after: 0.35em}
  heading-3: {font: text, size: 1.22em, bold: yes, caps: small, tracking: 25, colour: second, before: 0.75em}
  heading-4: {size: 1.08em, italic: yes, colour: accent}
  heading-5: {bold: yes, colour: second}
  drop-capital: {colour: gold, bold: yes}
  list: {marker: ◆ ◇ –}
  marker: {colour: gold}
  rule: {stroke: gold, thickness: 0.7}
  table: {stripe: wash, rules: 0.9, border-colour: gold, size: 0.92em}
  table-header: {colour: accent, caps: small, tracking: 25}
  cell: {padding: 0.2em 0.45em}
  quote: {colour: accent}
  readaloud: {fill: vellum, border: 1, sides: top bottom, border-colour: gold, padding: 0.6em 0.9em, before: 0.8em, after: 0.8em}
  sidebar: {fill: "#e6ebdf", border: 0.9, double: 1.8, radius: 5, border-colour: second, padding: 0.85em 1em}
  box-title: {font: title, colour: second, size: 1.05em}
  stat-block: {fill: vellum, border: 1.3, double: 2, radius: 2, border-colour: accent, padding: 0.85em 1em 0.9em}
  stat-name: {size: 1.4em}
  stat-rule: {stroke: gold}
  contents-1: {font: title, bold: yes, colour: accent, before: 0.7em}
  title: {bold: yes, colour: accent, tracking: 20}
  byline: {colour: second}
  running-head: {font: title, size: 7.5pt, tracking: 60, colour: grey}
  folio: {font: title, bold: yes, colour: accent}
  card: {size: 10pt}
  card-title: {size: 1.1em}

parts:
  card-ornament:
    - {image: art/vine-rule.svg, width: 90%, height: 5mm, colour: gold, before: 3mm, after: 3mm}
  title-page:
    - grow: 1
      border: 1.6
      double: 3
      radius: 1.2em
      border-colour: gold
      shrink: 0.3
      padding: 1.5em 7%
      column:
        - {space: , grow: 2}
        - {text: "{{ book.title }}", style: title, size: 3em, lines: 12}
        - {image: art/vine-rule.svg, width: 75%, height: 2.2em, colour: gold, before: 0.9em, after: 0.7em, decoration: yes}
        - {text: "{{ book.subtitle }}", style: subtitle, size: 1.33em}
        - {space: , grow: 2}
        - {image: art/wayfinder.svg, width: 46%, height: 13em, colour: gold, decoration: yes}
        - {space: , grow: 2}
        - {text: "{{ book.author }}", style: byline, size: 1.14em}
        - {text: "{{ book.date }}", align: centre}
        - {space: , grow: 1}
  page-background:
    - {image: art/parchment.svg, width: 100%, height: 100%, fit: cover, decoration: yes}
  chapter-opener:
    - {prose: "{{ heading }}", after: 0}
    - {image: art/vine-rule.svg, span: yes, keep: with-next, width: 19em, height: 1.9em, colour: gold, before: 0.2em,
       after: 1em, decoration: yes}
