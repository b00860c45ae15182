# What a fan may write. Word limits only catch runaway text: the layout measures what really fits.
expedition:
  help: One evening's journey, with four secrets, four orchids and four adversaries.
  fields:
    title: {required: yes, words: 20, help: "What is the expedition called?"}
    byline: {words: 30, aliases: [author], help: "Who wrote it?"}
    features: {words: 200, help: "Where are the hunters sent, and what will they see there? About 45 words."}
    introduction:
      words: 250
      aliases: [intro]
      help: What do you read aloud as they arrive? End by offering a choice. About 60 words.
    picture: &picture
      type: picture
      help: A JPEG, PNG, WebP or SVG file in this folder, if you have one.
    setting:
      shape: setting
      help: The file of the setting in which this takes place, if you have one.
    suit:
      for: suits
      aliases: [name, symbol]
      label: "{suit.secret}"
      help: "{suit.symbol} {suit.secret}"
      fields:
        secret: {words: 100, help: "{suit.decides} 10 to 25 words."}
        orchid: {words: 60, help: "How does the orchid look and smell? About 10 words."}
        adversary: {words: 80, help: "Who or what stands in the way, and why? About 15 words."}
        link: {words: 8, help: "What ties orchid to adversary? Guarded by, feared by…"}
        picture: *picture
    relationships:
      help: What does one adversary feel towards another? One word for each of the six pairs.
      max: 6
      pairs: [from, to]
      item:
        fields:
          from: {choices: suits, choice_aliases: [name, symbol], required: yes, help: "Who feels it?"}
          word: {words: 6, help: "Fears, Owes, Adores…"}
          to: {choices: suits, choice_aliases: [name, symbol], required: yes, help: "Towards whom?"}
    obstacles:
      help: What happens when a card turns up? Write 5 to 25 words for as many as you like, or for none.
      fields:
        position:
          for: positions
          label: "{position.name}"
          fields:
            rank:
              for: ranks
              aliases: {J: [Jack, Knave], Q: [Queen], K: [King]}
              label: "{position.seeds.{rank}.title}"
              help: "{position.seeds.{rank}.gloss}"
              words: 80
  example:
    title: The Lighthouse in the Forest
    features: >
      A lighthouse, two hundred miles from any sea, stands in a forest of cedars. Its keepers have cut a road to each
      point of the compass.
    introduction: >
      Every eleven seconds a beam of light passes over your tent. Your guide says that it has saved a great many ships.
      Will you knock at the door, or follow the beam?
    treasure:
      secret: The lamp's great lens is a single diamond.
      orchid: Clear as glass, and warm to the touch.
      adversary: The head keeper, who polishes it hourly.
      link: guarded by
    truth:
      secret: The light is a signal to smugglers in balloons.
      orchid: Round, striped and tugging at its stalk.
      adversary: A customs officer in a very poor disguise.
      link: watched by
    curse:
      secret: Whoever stands in the beam is seasick for a year.
      orchid: Pale green, and never quite still.
      adversary: A woodcutter who wants the lamp put out.
      link: hated by
    wonder:
      secret: On foggy nights, whales pass among the treetops.
      orchid: Grey and barnacled; it spouts at dawn.
      adversary: A harpooner, far from home.
      link: hunted by
    relationships:
      - {from: truth, word: Suspects, to: treasure}
      - {from: curse, word: Blames, to: treasure}
      - {from: treasure, word: Pities, to: wonder}
      - {from: truth, word: Bribes, to: curse}
      - {from: wonder, word: Avoids, to: truth}
      - {from: curse, word: Admires, to: wonder}

setting:
  help: A country to explore, from its shore to its summit, or a flat place such as a city.
  fields:
    title: {required: yes, words: 20, help: "What is the place called?"}
    byline: {words: 30, aliases: [author], help: "Who wrote it?"}
    summary: {words: 200, help: "Where is it, and why do orchid hunters go there? About 45 words."}
    picture: *picture
    scale:
      choices: [F, C]
      choice_aliases: {F: [Fahrenheit, °F], C: [Celsius, Centigrade, °C]}
      help: Are your temperatures in Fahrenheit, as is usual, or in Celsius?
    zones:
      help: Which parts of the land differ from each other? Describe 3 to 14.
      min: 3
      max: 14
      rows: 11
      item:
        rising: [coldest, hottest]
        fields:
          name: {words: 12, help: "What is this zone called?"}
          height:
            type: number
            whole: yes
            min: -40000
            max: 100000
            units: [ft, ft., feet, foot, "'"]
            help: How high, in feet? A flat setting has no heights.
          feature: {type: yes-no, help: "Is it one spot, such as a crater or a delta (yes), or a band of height (no)?"}
          coldest: &temperature
            type: number
            min: -460
            max: 5000
            units: [°F, °C, F, C, °]
            unit_field: scale
            help: How cold?
          hottest: {<<: *temperature, help: "How hot?"}
          text: {words: 120, aliases: [description], help: "What grows and goes on here? 15 to 35 words."}
    risks: {words: 150, help: "How might nature do a traveller harm? About 35 words."}
    locals: {words: 400, help: "Who lives here, and what do they make of collectors? About 110 words."}
    associate:
      help: Who acts for the firm here?
      fields:
        name: {words: 20, help: "What is the Associate called?"}
        foible: {words: 50, help: "Which small habit tries the patience? About 10 words."}
        folly: {words: 50, help: "Which large mistake is under way? About 10 words."}
        visage: {words: 50, help: "What do the hunters notice first? About 10 words."}
  example:
    title: The Pepper Hills
    summary: Three days upriver from the coast, the hills begin, and so does the sneezing.
    scale: F
    zones:
      - {name: The Landing, height: 0, coldest: 72, hottest: 94, text: "Warehouses on stilts, and mud beneath them."}
      - {name: The Vine Slopes, height: 2500, coldest: 61, hottest: 83, text: Pepper climbs every tree and signpost.}
      - name: The Mill
        height: 5000
        feature: yes
        coldest: 44
        hottest: 66
        text: A round valley in which the wind grinds boulders all night.
    risks: Landslips follow the rain, and a good sneeze can start one.
    locals: The growers are rich, hospitable and tired of being asked the way.
    associate:
      name: Mr Barnaby Quill
      foible: Weighs everything that he is handed.
      folly: Has ordered a shipload of salt.
      visage: Red-eyed, behind an enormous handkerchief.

character:
  help: An orchid hunter. Anything left out is a box to fill in at the table.
  fields:
    name: {words: 20, help: "What are you called?"}
    profession: {words: 20, help: "What did you do before?"}
    story: {words: 200, help: "How did you come to this?"}
    belongings:
      help: What do you carry? Up to ten things.
      max: 10
      rows: 10
      pad: yes
      item:
        fields:
          name: {words: 15, help: "What is it?"}
          card: {words: 3, help: "Its card, such as Q♠."}
    hired_hands:
      help: Whom have you hired? One for each penny.
      unique: yes
      item: {choices: hands}
    pennies: {type: number, whole: yes, min: 0, max: 99, help: "How many pennies have you left?"}
    orchids:
      help: What did you name the species that you found?
      fields:
        suit:
          for: suits
          aliases: [name, symbol]
          label: "{suit.secret}"
          help: "{suit.symbol} {suit.secret}"
          words: 15
    notes: {words: 400, help: "What must you not forget?"}
  example:
    name: Philippa Thorne
    profession: Schoolmistress
    story: Took a class on a nature walk, and found that she preferred it without them.
    belongings:
      - {name: Umbrella, card: J♣}
      - {name: Music box, card: 7♦}
    hired_hands: [Cook, Porter]
    pennies: 2
