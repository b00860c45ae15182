format: 1
name: Orchidelirium
language: en-GB
theme: victorian

documents:
  booklet: {fold: saddle}
  character: {output: character-sheet, shape: character}
  mat: {output: playing-mat}
  reference: {output: gm-reference}
  expedition: {shape: expedition, samples: expeditions, anthology: anthology}
  setting: {shape: setting, samples: settings}

decks:
  deck:
    from: {suit: "{{ suits | keys }}", rank: "{{ ['A'] + ranks }}"}
    layout: deck

boxes:
  deck-box:
    deck: deck
    title: Orchidelirium
    subtitle: Rare flowers and poor judgement
    art: art/orchid-treasure-small.svg
    back-art: art/card-back.svg
