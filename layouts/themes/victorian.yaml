# A mid-Victorian manual: old-style type, small capitals, rules and printer's flowers.
styles:
  body: {figures: old}
  book: {figures: lining} # old-style figures make “11” and “0” look like letters
  heading-1: {align: centre, colour: accent, size: 2em}
  heading-2: {font: text, size: 1.14em, caps: small, bold: yes, tracking: 45, colour: accent, before: 0.85em, after: 0.2em}
  heading-3: {font: text, size: 1.06em, bold: yes, italic: yes, colour: second, before: 0.55em, after: 0.05em}
  table-header: {bold: no, caps: small, tracking: 30, colour: accent}
  table: {stripe: wash}
  sidebar: {border: 0.7, double: 1.6, padding: 0.75em 0.95em}
  box-title: {bold: no, caps: small, tracking: 50, align: centre, size: 1.05em}
  contents-1: {caps: small, tracking: 25}
  running-head: {caps: all-small, tracking: 90, size: 9pt}

parts:
  card-ornament:
    - {image: art/flourish.svg, width: 80%, height: 5.3mm, mirror: "{{ 'down' if turned is defined }}", before: 3mm, after: 3mm}
  title-page:
    - grow: 1
      border: 1
      double: 2.5
      shrink: 0.3
      border-colour: accent
      padding: 1.5em 7%
      column:
        - {space: , grow: 2}
        - {image: art/flourish.svg, width: 60%, height: 3em, colour: accent, after: 1.9em}
        - {text: "{{ book.title }}", style: title, size: 2.85em, lines: 12}
        - {text: "{{ book.subtitle }}", style: subtitle, size: 1.33em, before: 0.8em}
        - {image: art/flourish.svg, width: 60%, height: 3em, colour: accent, mirror: down, before: 1.9em}
        - {space: , grow: 3}
        - {text: "{{ book.author }}", style: byline, size: 1.14em}
        - {text: "{{ book.date }}", align: centre}
        - {image: art/fleuron.svg, width: 2.4em, colour: second, before: 1.3em}
        - {space: , grow: 1}
