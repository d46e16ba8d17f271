import pyrules
from pyrules.advice.ranking import adviser_for, goal_named, rank
from pyrules.core.work import finish
from pyrules.games.dancer.attack import throw_pool


def dancer(**parts):
    return pyrules.read({"ruleset": "dancer", **parts})


def excommunicatis(**parts):
    return pyrules.read({"ruleset": "excommunicatis", **parts})


def ranked(scenario, goal=None):
    return finish(rank(scenario, goal_named(scenario, goal)))


def labels(scenario, goal=None):
    return [option.move.label for option in ranked(scenario, goal).options]


def named(options, label):
    (option,) = (option for option in options if option.move.label == label)
    return option


def figures(option):
    return {measure.key: value for measure, value in option.figures.items()}


def reaches(attack):
    """The chance that the throw lands. For an explosive, the calculator gives the odds of a victim who is caught."""
    return throw_pool(attack).chance() if attack.ruleset == "dancer" and attack.weapon.explodes else 1


def study(scenario, key, goal=None):
    (topic,) = (topic for topic in adviser_for(scenario).topics(scenario) if topic.key == key)
    return finish(topic.study(ranked(scenario, goal).question))
