title: Orchidelirium
volume: Volume One
subtitle: The Expedition Rules
pitch: A role-playing game of rare flowers and poor judgement
edition: Unofficial edition
players: Two to six players, one of them the GM
materials: A deck of 52 cards, two six-sided dice and six pennies
credit: Game design by Æther Corp Ltd., 2020
designer: Æther Corp Ltd.
published: 2020
website: aethercorp.games

year: 1865
firm: J. Carmichæl & Associates
founded: 1852
nurseries: Kentish Town
auctions: King Street, Covent Garden
agent: Willoughby

# The pair that the booklet prints: file names in settings/ and expeditions/, without ".yaml".
sample_setting: tolerable-island
sample_expedition: the-overdue-express
