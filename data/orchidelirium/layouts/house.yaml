# The styles and parts that all the game's documents share.
marks: {♠: black-suit, ♣: black-suit}
styles:
  black-suit: {colour: ink}
  document: {page-size: half, headroom: 0 0 5.5mm, margin: 11mm 11.5mm 15mm 11.5mm}
  chapter: {gap: 4.5mm}
  # An old-style 11 could be taken for a Roman two.
  folio: {figures: lining}
  reference: {figures: lining}
  contents-folio: {figures: lining}
  sidebar: {figures: lining} # for “10♠”
  marker: {figures: lining}
  prompt: {size: 8pt, figures: lining, colour: "#595959"}
  running-head: {colour: "#595959"}
  readaloud: {keep: together}
  spread-title: {font: title, size: 30pt, leading: 0.96, caps: small, tracking: 45, colour: accent, before: 0, after: 0, shrink: 0.6}
  page-title: {like: spread-title, size: 24pt, leading: 1.1, align: centre}
  sheet-title: {like: page-title, tracking: 25, align: left, shrink: 0.45, hyphenate: no}
  panel: {border: 0.7, double: 1.5, border-colour: accent, padding: 2.4mm 2.8mm}
  lead-in: {italic: yes, align: centre, size: 10pt, hyphenate: no}
  entry: {align: left, indent: 0, hyphenate: no}
  term: {bold: yes, colour: second}
  gloss: {italic: yes, bold: no}
  rank: {font: title, bold: yes, colour: accent, figures: lining, align: centre}
  column-head: {font: text, size: 13pt, caps: small, bold: yes, tracking: 45, colour: accent, align: centre, before: 0, after: 0}

editions:
  large-print:
    styles:
      document: {margin: 14mm 16mm 19mm 16mm, multiple: 1}
      spread-title: {size: 28pt, leading: 1.1, caps: none, tracking: 0}
      page-title: {size: 28pt, caps: none, tracking: 0}
      sheet-title: {size: 28pt, caps: none, tracking: 0}
      column-head: {size: 19pt, align: left, before: 5mm, keep: with-next}
      label: {bold: yes, before: 3mm, keep: with-next}
      lead-in: {align: left, after: 3mm}
      panel: {before: 2mm, after: 2mm, keep: together}
      gloss: {italic: no}

parts:
  double-rule:
    - {rule: , stroke: accent, thickness: 0.9, double: 1.8, before: 1.8mm, after: 0, keep: with-next}

  # With `title` and `id`.
  spread-title:
    - gap: 3mm
      row:
        - {image: art/tailpiece-3.svg, width: 22mm, height: 9mm, valign: middle, decoration: yes}
        - {heading: "{{ title }}", style: spread-title, level: 1, id: "{{ id }}", title: "{{ title }}", gutter: "{{ 2 * paper.safe + 3 }}"}
        - {image: art/tailpiece-3.svg, width: 22mm, height: 9mm, valign: middle, decoration: yes, mirror: across}
    - part: double-rule
    - space: 4mm

  page-title:
    - span: yes
      keep: with-next
      column:
        - {heading: "{{ title }}", style: page-title, level: 1, id: "{{ id }}", lines: 1}
        - part: double-rule
        - space: 2.5mm

  # With `picture`. It takes whatever room is left on a page.
  tailpiece:
    - {grow: 1, reflow: no, padding: "{{ '8mm 22% 4mm' if edition == 'large-print' else '4mm 12% 0' }}",
       column: [{image: "art/{{ picture }}.svg", grow: 1}]}

  # With `label`: a heading between two rules.
  ruled-head:
    - gap: 2.5mm
      reflow: no
      keep: with-next
      row:
        - {rule: , stroke: accent, valign: middle}
        - {text: "{{ label }}", style: column-head, grow: 0}
        - {rule: , stroke: accent, valign: middle}

  # With `label` and `value`: a short answer on the line of its label.
  answer:
    - gap: 1.5mm
      row:
        - {text: "{{ label }}", style: label, grow: 0, valign: "{{ 'top' if value and not fillable else 'bottom' }}"}
        - {field: "{{ value }}", lines: "{{ '' if value and not fillable else 1 }}"}

  furniture:
    - y: 100% - 1mm
      width: 100%
      anchor: bottom left
      align: "{{ page.side }}"
      lines: 1
      text:
        - {if: page.side == 'left', text: "{{ page.folio }}\u2003", style: folio}
        - {if: edition != 'large-print', text: "{{ game.title if page.side == 'left' or page.folio == '1' else page.title[:50] }}", style: running-head}
        - {if: page.side == 'right', text: "\u2003{{ page.folio }}", style: folio}

  notes-page:
    - page:
        - {text: Notes, style: page-title}
        - part: double-rule
        - {field: , grow: 1, lines: 22}

  border:
    - {if: edition != 'ink-saver', shape: rectangle, x: 8mm, y: 8mm, width: 100% - 16mm, height: 100% - 16mm, stroke: accent, thickness: 2.2}
    - {shape: rectangle, x: 9.5mm, y: 9.5mm, width: 100% - 19mm, height: 100% - 19mm, stroke: accent, thickness: 0.4}
    - repeat: "[['top left', ''], ['top right', 'across'], ['bottom left', 'down'], ['bottom right', 'across down']]"
      as: corner, turned
      if: edition != 'ink-saver'
      image: art/corner.svg
      width: 21mm
      height: 21mm
      x: "{{ '11mm' if 'left' in corner else '100% - 11mm' }}"
      y: "{{ '11mm' if 'top' in corner else '100% - 11mm' }}"
      anchor: "{{ corner }}"
      mirror: "{{ turned }}"

  # With `above` and `below` the plate.
  front-cover:
    - bare: yes
      reflow: no
      margin: 19mm 17mm 17mm
      backdrop: [{part: border}]
      align: centre
      page:
        - {text: "{{ game.firm }}", style: byline, size: 10pt, colour: second, padding: 0 12mm}
        - {text: present, italic: yes, after: 4.5mm}
        - {text: "{{ game.title }}", style: title, size: 47pt, colour: accent, lines: 1}
        - {text: "{{ above }}", style: subtitle, size: 12.5pt, before: 1.5mm}
        - {image: art/cover.svg, grow: 1, width: "{{ 62 if edition == 'ink-saver' else 100 }}%", place: centre,
           before: 4mm, after: 3mm, alt: "Cattleya orchids on a branch, with a moth"}
        - slot:

  # The same page closes the booklet and an anthology.
  back-cover:
    - bare: yes
      reflow: no
      margin: 22mm 22mm 27mm
      backdrop: [{part: border}]
      align: centre
      shrink: 0.75
      page:
        - {image: art/wardian-case.svg, width: "{{ 35 if edition == 'ink-saver' else 100 }}%", place: centre, grow: 1,
           height: 35mm, after: 5mm, alt: A Wardian case of orchids}
        - {prose: prose/blurb.md, size: 12pt}
        - {image: art/flourish.svg, width: 45%, colour: accent, before: 4mm, after: 4mm, decoration: yes}
        - {text: "{{ game.players }}", italic: yes}
        - {text: "{{ game.materials }}", italic: yes}
        - {text: "{{ game.edition }}", style: byline, size: 10pt, colour: second, before: 3mm, after: 0.8mm}
        - {prose: prose/colophon.md, size: 8pt, leading: 1.15}
        - {space: 7mm, if: numbered}
        - if: not numbered
          before: 2.5mm
          gap: 1.5mm
          reflow: no
          align: centre
          row: [{repeat: "['Copy', 'of']", group: [{text: "{{ item }}", grow: 0, valign: bottom}, {field: , lines: 1, width: 13mm}]}]

  copy-number:
    - {text: "{{ copy }} / {{ numbered }}", style: folio, size: 11pt, figures: lining, x: 50%, anchor: bottom,
       y: "{{ '100% - 20mm' if bound is defined else '100%' }}"}

  # With `sheet`, an expedition or a setting.
  sheet-heading:
    - {if: sheet.title, heading: "{{ sheet.title }}", style: sheet-title, level: 0, lines: "{{ 1 if sheet.title | length < 44 else 2 }}",
       size: "{{ '' if sheet.title | length < 44 else '14pt' }}"}
    - {if: sheet.byline, text: "by {{ sheet.byline }}", italic: yes, size: 9pt}
    - if: not sheet.title
      gap: 3mm
      size: 12pt
      before: 2mm
      row:
        - {part: answer, with: {label: Title, value: "{{ sheet.title }}"}, grow: 2}
        - {part: answer, with: {label: By, value: "{{ sheet.byline }}"}}
    - part: double-rule
