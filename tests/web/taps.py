"""Choosing at random among the taps and edits that a page offers."""

from tests.web.driver import value_in

TYPED = ["0", "1", "2", "3", "-1", "20", "", "x", "<typed>&", "999"]


def any_tap(tab, chance):
    """The kind and the rest of a message that the shell could send from this page."""
    page = tab.page
    forms = {control: form for form in page.iter("form") for control in form.iter()}
    buttons = [
        button
        for button in page.iter("button")
        if button.get("data-command", forms.get(button, page).get("data-command")) is not None
        and not {"disabled", "data-step", "data-copy"} & button.attrib.keys()
    ]
    controls = [control for control, form in forms.items() if control.get("name") and form.get("data-edit")]
    if controls and chance.random() < 0.35:
        control = chance.choice(controls)
        edit = {"to": forms[control].get("data-edit"), "name": control.get("name")}
        return "edit", {"edits": [edit | {"value": new_value(tab, control, chance)}], "typing": None}
    # By command first, so that a row of many like buttons does not crowd out the rest.
    name = chance.choice(sorted({button.get("data-command", "") for button in buttons}))
    button = chance.choice([button for button in buttons if button.get("data-command", "") == name])
    form = forms.get(button)
    names = [] if form is None else [control.get("name") for control in form.iter() if control.get("name")]
    fields = {name: value_in(form, name) for name in names}
    return "command", {"name": name or form.get("data-command"), "value": button.get("value", ""), "fields": fields}


def new_value(tab, control, chance):
    now = tab.value(control.get("name"))
    if control.tag == "select":
        return chance.choice(list(control.iter("option"))).get("value")
    if "data-many" in control.attrib:
        return sorted(set(now) ^ {control.get("value")})
    if control.get("type") == "checkbox":
        return not now
    return control.get("value") if control.get("type") == "radio" else chance.choice(TYPED)
