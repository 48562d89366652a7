"""The labs under Firefox. It runs only if selenium is installed and geckodriver is on the PATH."""

import shutil

import pytest
from jupyter_page import IS_IDLE, serve, write_notebook

webdriver = pytest.importorskip("selenium.webdriver")
waiting = pytest.importorskip("selenium.webdriver.support.wait")
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
DRIVER = shutil.which("geckodriver")
CELLS = """from helpers import *; x, y = make_line(); descent_lab(x, y, 0.1, centring=True)
data_lab()
line_lab(x, y)
scaling_lab(x, y)
sigmoid_lab(x, y > 4)
threshold_lab(x / 1.5, y > 4)
boundary_lab(*make_labels((2, -1)))
train, _ = load_cats(); image_lab(train.images, train.labels)
softmax_lab(*make_labels((2, -1)))
degree_lab(*make_wave(20), *make_wave(200, seed=1))
network_lab(*make_rings())
filter_lab(train.images[0])
examples_lab({"pixels": flatten(train.images)}, train.labels)""".splitlines()


@pytest.fixture
def firefox():
    if not (FIREFOX and DRIVER):
        pytest.skip("This test needs Firefox and geckodriver on the PATH.")
    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(DRIVER)) as browser:
        browser.set_window_size(1280, 900)
        yield browser


def test_every_lab(firefox, tmp_path):
    def until(condition):
        waiting.WebDriverWait(firefox, 90, poll_frequency=0.05).until(lambda _: condition())

    def find(parent, selector):
        return parent.find_elements("css selector", selector)

    def status(lab):
        return find(lab, "[role=status]")[0].get_property("textContent")

    write_notebook(tmp_path / "labs.ipynb", *CELLS, "")
    with serve(tmp_path) as address:
        firefox.get(address("labs.ipynb"))
        until(lambda: firefox.execute_script(f"return {IS_IDLE}"))
        firefox.execute_script("jupyterapp.commands.execute('notebook:run-all-cells')")
        until(lambda: len(find(firefox, ".lab")) == len(CELLS))
        for lab in reversed(find(firefox, ".lab")):
            firefox.execute_script("arguments[0].scrollIntoView({block: 'center'})", lab)
            opening = status(lab)
            for slider in find(lab, "[type=range]"):
                is_lowest = slider.get_property("value") == slider.get_property("min")
                slider.send_keys(webdriver.Keys.PAGE_UP if is_lowest else webdriver.Keys.HOME)
                until(lambda lab=lab, opening=opening: status(lab) != opening)
                assert "hit an error" not in status(lab)
                find(lab, "button")[-1].click()
                until(lambda lab=lab, opening=opening: status(lab) == opening)

        box, slider = find(lab, "[type=text]")[0], find(lab, "[type=range]")[0]
        box.send_keys(webdriver.Keys.BACKSPACE * 3, "0.57", webdriver.Keys.ENTER)
        until(lambda: "but converging" in status(lab))
        assert slider.accessible_name == "learning rate" and box.get_property("value") == "0.57"
        find(lab, "button")[0].click()
        until(lambda: "At epoch 60" not in status(lab))
        lab.screenshot(str(tmp_path / "lab.png"))
        find(lab, "button")[-1].click()
        until(lambda: status(lab) == opening)
