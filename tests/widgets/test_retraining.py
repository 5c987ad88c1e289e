import matplotlib.pyplot as plt
import pytest

from linclass.widgets import Retrain


def still(widget):
    return widget._repr_mimebundle_()[0]["image/png"]


def test_a_menu_trains_again_and_reset_trains_once():
    calls, open_figures = [], plt.get_fignums()

    def draw(epochs, lam=3):
        calls.append((epochs, lam))
        plt.plot([epochs, lam])

    widget = Retrain(draw, epochs=range(1, 5), lam=[1, 3])
    first = still(widget)
    widget.menus["epochs"].value, widget.menus["lam"].value = 4, 1
    assert still(widget) != first
    widget.reset()
    assert still(widget) == first
    assert calls == [(1, 3), (4, 3), (4, 1), (1, 3)]
    assert plt.get_fignums() == open_figures


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"lam": 3}, "list of values"),
        ({"alpha": [1]}, "unexpected keyword"),
        ({"lam": [3]}, "left no figure"),
    ],
)
def test_a_mistake_is_named(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Retrain(lambda lam=3: None, **options)


def test_a_default_that_the_list_lacks_is_offered_too():
    menu = Retrain(lambda lam=3: plt.plot([0, lam]), lam=[1, 2]).menus["lam"]
    assert (menu.options, menu.value) == ((1, 2, 3), 3)
