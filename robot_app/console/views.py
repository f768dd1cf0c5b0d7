"""What the page is told."""

from typing import Any

from robot_app.body import nao
from robot_app.labels import EXPRESSIONS, GESTURES, TOUCH_PLACES
from robot_app.live.session import Session
from robot_app.live.station import Station
from robot_app.scripts.fields import eye_rgb
from robot_app.scripts.printing import in_order_of_use

GESTURE_SHOWN_S = 2.0
PRESSES_N = (1, 3, 7)


def setup(station: Station, session: Session | None) -> dict[str, Any]:
    """What stays the same for a whole session, or between two."""
    shared = station.rig.link.shared
    plan = session.plan if session else None
    script = plan.script if plan else shared.script
    names = in_order_of_use(script) if script.main else []
    who = (plan.participant, plan.condition, "pilot" if plan.pilot else "") if plan else ()
    return {
        "running": bool(session),
        "who": " · ".join(filter(None, who)),
        "dialogues": [
            {
                "name": name,
                "title": script.dialogues[name].title or name,
                "steps": list(script.dialogues[name].steps),
            }
            for name in names
        ],
        "expressions": shared.config.perception.expressions,
        "motions": list(script.motions),
        "needs_assent": bool(plan and plan.needs_assent),
        "body": {
            "chains": nao().chains,
            "joints": {name: vars(joint) for name, joint in nao().joints.items()},
        },
        "child": shared.status.can_play_child
        and {
            "show": EXPRESSIONS,
            "gesture": GESTURES,
            "touch": TOUCH_PLACES,
            "press": PRESSES_N if station.rig.force else (),
        },
    }


def state(station: Station, session: Session | None) -> dict[str, Any]:
    watcher = station.rig.watcher
    view: dict[str, Any] = {"robot": vars(station.rig.link.shared.status), "fps": round(watcher.frames_per_s)}
    if watcher.latest:
        view["percept"] = watcher.latest[1]
    if force := station.rig.force:
        latest, peak_n = force.latest, session.monitor.peak_n if session else None
        view["force"] = {"force_n": latest and latest[1], "peak_n": peak_n, "region": force.region}
    if session:
        monitor, now = session.monitor, session.now
        view["session"] = {
            "t": now,
            "step": monitor.step,
            "visited": ["/".join(step) for step in monitor.visited],
            "saying": monitor.saying,
            "eyes": f"#{eye_rgb(monitor.eyes) or 0:06x}",
            "gestures": [name for name, t in monitor.gestures.items() if now - t < GESTURE_SHOWN_S],
            "question": monitor.question,
            "holds": monitor.holds,
            "mode": monitor.mode,
            "assented": monitor.assented,
            "storing": session.recorder.storing if session.recorder else [],
        }
    return view
