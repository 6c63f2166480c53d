"""What must hold for any state that a pickle gives to one of our classes."""

import json
import pickle

import cgtk

CLASSES = {
    "B": cgtk.Board,
    "G": cgtk.Game,
    "H": cgtk.Graph,
    "M": cgtk.MisereValue,
    "P": cgtk.Position,
    "S": cgtk.Surreal,
}


def restored(kind, state):
    item = kind.__new__(kind)
    item.__setstate__(state)
    return item


def decoded(text):
    """JSON, in which an object holds the rows of a game; or else the text itself."""
    try:
        return json.loads(text, object_hook=lambda rows: restored(cgtk.Game, (1, rows.get("rows"))))
    except (ValueError, RecursionError):
        return text


def check(data, time=None):
    """Takes the letter of a class and its state. It raises `cgtk.Error`, or pickles again alike."""
    text = data.decode(errors="replace")
    kind = CLASSES.get(text[:1], cgtk.Game)
    with cgtk.limits(time=time):
        item = restored(kind, (1, decoded(text[1:])))
        shown, again = str(item), pickle.dumps(item)
        try:
            loaded = pickle.loads(again)
        except cgtk.InputError as error:
            raise AssertionError(f"{shown} does not load") from error
        assert (type(loaded), str(loaded)) == (kind, shown)
        return shown
