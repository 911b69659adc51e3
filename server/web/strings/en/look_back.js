// Looking back over a played deal.
export default {
  "lookBack.tricks": "Tricks",
  "lookBack.hands": "Hands",
  "lookBack.bids": "Bids",
  "lookBack.led": "led",
  "lookBack.won": "won the trick",
  "lookBack.key": "The arrow marks the card that was led, and the frame the one that won. The last trick is worth {points} more.",
  "lookBack.turned": "The turned card",
  "lookBack.gone": "This deal is no longer on the score sheet.",
};
