# What card layouts share. A theme gives the styles whose names begin with “card”, and the colours card-1 to card-8.
parts:
  # The second page of a card, from --back or a Back column. It makes nothing if there is neither.
  card-back:
    - if: face.back.picture or face.back.text
      let:
        small: "{{ deck.outline != 'rectangle' or deck.height < 115 }}"
        short: "{{ face.back.letters <= 40 }}"
      margin: "{{ '17%' if small else '9mm' }}"
      valign: middle
      align: centre
      shrink: 0.3
      backdrop:
        - {if: face.back.picture and not face.back.text, image: "{{ face.back.picture }}", fit: cover, colour: card-1,
           x: 50%, y: 50%, anchor: centre, width: "100% + {{ 2 * deck.bleed }}", height: "100% + {{ 2 * deck.bleed }}"}
        - {if: face.back.text and not small, column: , style: card-back, border-colour: card-1,
           x: 5mm, y: 5mm, width: 100% - 10mm, height: 100% - 10mm}
        - {if: face.back.text and small, shape: "{{ deck.outline }}", stroke: card-1, dash: 1 2, thickness: 0.8,
           x: 8%, y: 8%, width: 84%, height: 84%}
      page:
        - if: face.back.text
          colour: card-1
          group:
            - {image: "{{ face.back.picture }}", height: 40%}
            - {if: not small and not face.back.picture, part: card-ornament}
            - repeat: face.back.text
              style: "{{ 'card-back-title' if short or (loop.first and not loop.last) else 'card-text' }}"
              size: "{{ deck.height / 2.6 if face.back.letters <= 2 else min(20, deck.width / 9) + 3 * small if short else '' }}"
              lines: "{{ min(100, item | wordcount) or 1 }}"
              text: "{{ item }}"
            - {if: not small and not face.back.picture, part: card-ornament, with: {turned: yes}}
