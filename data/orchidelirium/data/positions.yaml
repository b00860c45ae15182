# In the order of the ring, clockwise from the top.
employer:
  name: Employer
  tagline: The firm has one small request
  seeds:
    2: {title: Blootered, gloss: "Drunk, and in charge"}
    3: {title: Hasty departures, gloss: No time to pack}
    4: {title: Broker a treaty, gloss: "Two parties, one grudge"}
    5: {title: Battlegrounds, gloss: Your route crosses a war}
    6: {title: Fair warning, gloss: You were told}
    7: {title: Mysterious markings, gloss: A map wants deciphering}
    8: {title: Collect a lost soul, gloss: Fetch your predecessor}
    9: {title: Meteorological measurement, gloss: "Take readings daily"}
    10: {title: Provide provisions, gloss: Deliver somebody's dinner}
    J: {title: Unscrupulous swine, gloss: A rival has the start}
    Q: {title: Cruel comrade, gloss: A brute joins the party}
    K: {title: Abandoned to one's fate, gloss: No help is coming}
environs:
  name: Environs
  tagline: The scenery takes an interest
  seeds:
    2: {title: Shadowed grove, gloss: Dusk at midday}
    3: {title: Underground grotto, gloss: The hill is hollow}
    4: {title: Loose footing, gloss: The ground gives notice}
    5: {title: Tangled toes, gloss: "Roots, creepers and snares"}
    6: {title: Water feature, gloss: "Pool, cataract or spring"}
    7: {title: Run aground, gloss: Stuck fast in the shallows}
    8: {title: Insect infestation, gloss: Legs beyond counting}
    9: {title: Monolithic impediment, gloss: One very large stone}
    10: {title: Maddening middens, gloss: What others threw away}
    J: {title: Abandoned buildings, gloss: Nobody at home}
    Q: {title: Curious quagmire, gloss: A bog with peculiarities}
    K: {title: Quake in one's boots, gloss: The earth shrugs}
locals:
  name: Locals
  tagline: Somebody lives here already
  seeds:
    2: {title: Starwise saunterer, gloss: A wanderer reads the sky}
    3: {title: Civil unrest, gloss: Grievances boil over}
    4: {title: Territorial patrol, gloss: "Whose land is this?"}
    5: {title: Capitalist capers, gloss: Something is for sale}
    6: {title: Sanctimonious sentry, gloss: A guard with principles}
    7: {title: Surly settlers, gloss: No room for newcomers}
    8: {title: Ritualistic revellers, gloss: You interrupt a festival}
    9: {title: Tolls & taxes, gloss: There is a small charge}
    10: {title: Gathered throng, gloss: Everyone has turned out}
    J: {title: Curious urchins, gloss: "Children, with questions"}
    Q: {title: Malfeasant oligarch, gloss: "Rich, mighty and crooked"}
    K: {title: Aggravated authority, gloss: An official loses patience}
messages:
  name: Messages
  tagline: No news is good news
  seeds:
    2: {title: Enigmatic emblems, gloss: Signs without a key}
    3: {title: Whispered woes, gloss: Sorrows in an undertone}
    4: {title: Howl, gloss: "A cry, far off"}
    5: {title: Waylaid missive, gloss: A letter gone astray}
    6: {title: Intercepted alert, gloss: Somebody else's warning}
    7: {title: Marred messenger, gloss: The courier arrives hurt}
    8: {title: Underhanded invite, gloss: Hospitality with a motive}
    9: {title: Ill omen, gloss: This bodes badly}
    10: {title: Trouble at home, gloss: The family has written}
    J: {title: Vellum at velocity, gloss: "A note, forcibly delivered"}
    Q: {title: Malicious markings, gloss: Signs meant to harm}
    K: {title: Aggressive announcement, gloss: "Threats, proclaimed"}
travel:
  name: Travel
  tagline: It looked nearer on the map
  seeds:
    2: {title: Beyond the ken, gloss: Thoroughly lost}
    3: {title: Conveyance complaint, gloss: The transport gives out}
    4: {title: Sardonic sprain, gloss: An ankle gives way}
    5: {title: Pernicious path, gloss: The way means you ill}
    6: {title: Terrifying track, gloss: Do not look down}
    7: {title: Rutted road, gloss: Every mile a bruise}
    8: {title: Spilled supplies, gloss: There goes the luggage}
    9: {title: Wicked water, gloss: "A crossing, with currents"}
    10: {title: Ropey bridge, gloss: More gap than plank}
    J: {title: Contaminated cuisine, gloss: Something you ate}
    Q: {title: Parched throats, gloss: Not a drop left}
    K: {title: Barrier to passage, gloss: No thoroughfare}
weather:
  name: Weather
  tagline: For once, worth talking about
  seeds:
    2: {title: Gleen in one's gimlets, gloss: Glare in the eyes}
    3: {title: Soaked to the skin, gloss: Rain finds every seam}
    4: {title: Boiled by noon, gloss: Heat without mercy}
    5: {title: Foxy cold, gloss: Chillier than it looks}
    6: {title: Swullocking, gloss: "Close, damp and sultry"}
    7: {title: Hunch-weather, gloss: Wind bends you double}
    8: {title: Lightly obscured, gloss: "Mist, haze or smoke"}
    9: {title: Whistling winds, gloss: The air finds a voice}
    10: {title: Perilous precipitation, gloss: "Hail, or something worse"}
    J: {title: Bows of promise, gloss: "Suspicious rainbows"}
    Q: {title: Queen's weather, gloss: "Perfectly fine, for now"}
    K: {title: Thunder-head, gloss: A storm draws itself up}
