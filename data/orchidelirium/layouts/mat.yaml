use: [house]
title: "{{ game.title }}: playing mat"
page-size: landscape
true-size: yes
reflow: no
document:
  - margin: 6.35mm
    page:
      # A3 is 842 pt across. On anything larger the places move apart; they never change size.
      - {part: mat, grow: 1, with: {zoom: "{{ max(1, paper.short / 842) }}", roomy: "{{ paper.short > 830 or (paper.short > 780 and paper.long > 1222) }}"}}

styles:
  place: {anchor: centre, border: 0.9, double: 2, radius: 3.5mm, border-colour: accent, padding: 3mm, align: centre,
          hyphenate: no, valign: middle}
  place-name: {font: title, size: 15pt, leading: 1, colour: accent, tracking: 60, caps: upper, anchor: centre, align: centre}

parts:
  # A place is a poker card (63.5 × 88.9 mm) with half a millimetre to spare all round.
  mat:
    - reflow: no
      indent: 0
      let:
        adorned: "{{ edition != 'ink-saver' }}"
        folded: "{{ bound is defined and edition != 'large-print' }}"
        wreath: "{{ 64 + 120 * (zoom - 1) }}"
        # Tabloid is too short for three cards end to end, so the ring closes up and the deck lies on its side.
        low: "{{ roomy and paper.short < 830 }}"
      canvas:
        - {if: adorned, image: art/centrepiece.svg, x: 50%, y: 50%, anchor: centre, width: "{{ wreath }}mm",
           height: "{{ wreath }}mm", alt: "A wreath of orchids, for discards and spent pennies"}
        - {if: not adorned, shape: ellipse, x: 50%, y: 50%, anchor: centre, width: 62mm, height: 62mm, dash: 1 3}
        - {text: Discards, style: gloss, x: "50% - {{ wreath / 2 + 6 }}mm", y: 50%, anchor: centre, rotate: -90, size: 12pt}
        - {text: Spent pennies, style: gloss, x: "50% + {{ wreath / 2 + 6 }}mm", y: 50%, anchor: centre, rotate: 90, size: 12pt}
        - repeat: positions
          as: position
          let:
            side: "{{ [0, 1, 1, 0, -1, -1][loop.index0] }}"
            across: "{{ side * (85 if low else 86.5) * zoom }}"
            down: "{{ [-66, -47.5, 47.5, 66, 47.5, -47.5][loop.index0] * zoom }}"
            flower: "art/tailpiece-{{ loop.index0 % 3 + 1 }}.svg"
          group:
            - if: side
              style: place
              x: "50% + {{ across }}mm"
              y: "50% + {{ down }}mm"
              width: 64.5mm
              height: 89.9mm
              column:
                - {if: adorned, image: "{{ flower }}", width: 88%, decoration: yes}
                - {text: "{{ position.name }}", font: title, size: 22pt, before: 5mm}
                - {text: "{{ position.tagline }}", style: gloss, size: 12pt, before: 1mm, after: 5mm}
                - {if: adorned, image: art/flourish.svg, width: 66%, colour: accent, decoration: yes}
            - if: not side
              style: place
              x: 50%
              y: "50% + {{ down }}mm"
              width: 89.9mm
              height: 64.5mm
              column:
                - {if: adorned, image: "{{ flower }}", width: 60%, decoration: yes}
                - {if: not folded, text: "{{ position.name }}", font: title, size: 22pt, before: 3mm}
                - {if: not folded, text: "{{ position.tagline }}", style: gloss, size: 12pt, before: 1mm, after: 3mm}
                - {if: folded, text: "{{ position.tagline }}", style: gloss, size: 13.5pt, before: 4mm, after: 4mm,
                   gutter: "{{ min(2 * paper.safe + 3, 46) }}"}
                - {if: adorned, image: art/flourish.svg, width: 46%, colour: accent, decoration: yes}
            # The name where a card will not cover it. A fold would cut a name inside, so there it stands on both sides.
            - repeat: "[side] if side else [-1, 1] if folded else [1 if down < 0 else -1]"
              text: "{{ position.name }}"
              style: place-name
              decoration: "{{ not (folded and not side and item < 0) }}"
              x: "50% + {{ across + item * (36.4 if side else 48.9) }}mm"
              y: "50% + {{ down }}mm"
              rotate: "{{ item * 90 }}"
        - if: roomy
          group:
            - repeat: suits
              as: key, suit
              style: place
              x: "50% + {{ (166 if loop.index is even else -166) * zoom }}mm"
              y: "50% + {{ (1 if loop.index > 2 else -1) * (81 if low else 94) * zoom }}mm"
              width: 64.5mm
              height: 89.9mm
              border-colour: second
              column:
                - {if: adorned, image: "art/orchid-{{ key }}-small.svg", grow: 1, decoration: yes}
                - {text: "{{ suit.symbol }} {{ suit.secret }}", style: term, size: 12pt, before: 2mm}
            - {style: place, x: "50% - {{ 164.2 if low else 166 * zoom }}mm", y: 50%, width: "{{ 89.9 if low else 64.5 }}mm",
               height: "{{ 64.5 if low else 89.9 }}mm",
               column: [{image: art/vignette-cards.svg, width: 58mm, decoration: yes}, {text: The Deck, font: title, size: 22pt}]}
            - {if: adorned, image: art/wardian-case.svg, x: "50% + {{ 166 * zoom }}mm", y: 50%, anchor: centre, width: 64mm,
               height: "{{ 60 if low else 80 }}mm", decoration: yes}
            - repeat: "[1, -1]"
              as: edge
              x: 50%
              y: "50% + {{ edge * (115 if low else 117) * zoom }}mm"
              anchor: centre
              rotate: "{{ 0 if edge > 0 else 180 }}"
              width: "{{ 255 * zoom }}mm"
              size: "{{ 11 * zoom }}"
              leading: 1.12
              gap: "{{ 5 * zoom }}mm"
              divider: 0.4
              border-colour: accent
              align: centre
              if: edition != 'large-print' or zoom > 1.3
              row:
                - repeat: actions
                  column: [{text: "{{ item.name }}", style: term, caps: small}, "{{ item.brief }}"]
