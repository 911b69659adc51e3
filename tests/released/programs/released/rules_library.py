import random

from belote_hub.rules import DECK, Game, Options, replay, to_record

game = Game(Options(target=500))
while game.winner is None:
    if game.turn is None:
        game = game.deal(random.sample(DECK, 32))
    view = game.view(game.turn)
    game = game.play(random.choice(view.legal))

assert replay(to_record(game)) == game
print(game.totals)
