# Soot, embers and ship's timber.
colours:
  accent: "#a8360f"
  wash: "#f8f0e3"

styles:
  body: {size: 11pt, leading: 1.2, figures: lining}
  prose: {indent: 0}
  paragraph: {after: 0.45em}
  heading-1:
    {size: 1.75em, bold: yes, colour: second, border: 1.2, border-colour: accent, sides: bottom, padding: 0 0 0.12em,
     before: 0.7em, after: 0.4em}
  heading-2: {size: 1.2em, bold: yes, colour: accent, before: 0.6em, after: 0.15em}
  table: {stripe: wash, border-colour: second, size: 0.94em}
  table-header: {bold: no, caps: small, tracking: 30, colour: accent}
  sidebar: {border: 0, fill: wash, before: 0.6em, after: 0.6em}
  stat-block: {size: 0.95em, leading: 1.16, valign: middle}
  map: {stroke: "#b5a890", colour: second}
  map-key: {colour: ink}
  map-coordinate: {size: 8pt, colour: "#7d735f"}
