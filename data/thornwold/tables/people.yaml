# Companions and where they come from. The companion cards are made from "personality".
personality:
  title: Personalities
  die: d8
  repeats: no
  fields: [says, like, dislike, second dislike, gift, breaks]
  entries:
    - {text: The Worrier, says: "I only ask because of last time.", like: a plan with a way out,
       dislike: splitting up, second dislike: deep water, gift: "Has packed a spare of one small thing each day.",
       breaks: "Goes home by night, with the rope."}
    - {text: The Show-off, says: "Hold my hat.", like: being watched, dislike: sneaking,
       second dislike: being rescued, gift: "Will go first, anywhere, if asked in front of others.",
       breaks: "Challenges the very next thing you meet."}
    - {text: The Stickler, says: "That is not what we agreed.", like: a promise kept, dislike: trespass,
       second dislike: round numbers, gift: "Finds the loophole in any bargain, given a night.",
       breaks: "Gives evidence for the wood."}
    - {text: The Glutton, says: "Is anyone finishing that?", like: a hot supper, dislike: early starts,
       second dislike: short rations, gift: "Draws a sixth card when foraging.",
       breaks: "Eats the stores, the herbs and the candles."}
    - {text: The Soft Heart, says: "It's more frightened than we are.", like: mercy, dislike: snares,
       second dislike: hard bargains, gift: "Adds 2 to the reaction of any beast.",
       breaks: "Frees the captive, or the mule, and follows it."}
    - {text: The Magpie, says: "It was just lying there.", like: first pick, dislike: paying tolls,
       second dislike: leaving a lid shut, gift: "Knows what a thing is worth, and who would miss it.",
       breaks: "Pockets the one thing you must not take."}
    - {text: The Old Hand, says: "This was all fields.", like: being asked, dislike: short cuts,
       second dislike: singing, gift: "Once a day, notices that you are getting lost.",
       breaks: "Says nothing, and lets you find out."}
    - {text: The Dreamer, says: "Did nobody else hear that?", like: a detour, dislike: cutting green wood,
       second dislike: being hurried, gift: "Can ask a tree one question each dusk.",
       breaks: "Walks into the trees, barefoot and smiling."}

life path:
  - You were born {{ birth }}. You {{ trade }}, until {{ turning }}. You still have {{ keepsake }}.

birth:
  title: You were born…
  die: d6
  entries:
    - in a lambing hut, in snow
    - on a farm now under the wood
    - in a punt, between parishes
    - over the inn, and never claimed
    - to hedgers, ninth in the line
    - under a thorn, or so they found you

trade:
  title: You…
  die: d6
  entries:
    - scared crows for a penny a week
    - copied deeds for the parish clerk
    - ran brandy through the reeds
    - carried a herbalist's basket
    - held the chain for a surveyor
    - poached, and fed half the street

turning:
  title: Until…
  die: d6
  entries:
    - an ash came up through your bed
    - your sister went in after a ewe
    - a heron overheard you boasting
    - you read what you had signed
    - you slept one night and lost a year
    - the wood sent you a birthday present

keepsake:
  title: You still have…
  die: d6
  entries:
    - a key to a swallowed house
    - one glove that no thorn can pierce
    - a whistle that dogs pretend not to hear
    - an acorn, warm as an egg
    - a receipt for your own shadow
    - a billhook with a pedigree
