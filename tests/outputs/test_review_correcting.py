from dataclasses import replace

import pytest
from playwright.sync_api import expect
from review_helpers import STEPS, publish, recording_of, table_recording, write_clock_video

from stepalign.core.spans import Span
from stepalign.inputs.load import actions_of, labels_of
from stepalign.inputs.sheet import read_sheet

FOUND = [Span(10, 20, 1), Span(20, 30, 2), Span(40, 50, 3)]


def shown(page):
    """The labels being edited, to the nearest tenth of a second."""
    return [(round(s["start"], 1), round(s["end"], 1), s["step"]) for s in page.evaluate("labels.spans")]


def point_at(page, time_s, lane="labels"):
    box = page.locator(f"#{lane}").bounding_box()
    return box["x"] + box["width"] * time_s / page.evaluate("page.duration"), box["y"] + box["height"] / 2


def drag(page, from_s, to_s):
    page.mouse.move(*point_at(page, from_s))
    page.mouse.down()
    page.mouse.move(*point_at(page, to_s), steps=3)
    page.mouse.up()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def save_into_sheet(page, recording):
    """Save from the page, name the file in a sheet, and read the recording from there."""
    folder = recording.recipe.parent
    with page.expect_download() as download:
        page.keyboard.press("Control+s")
    name = download.value.suggested_filename
    download.value.save_as(folder / name)
    source = recording.video or recording.segments
    (folder / "sheet.csv").write_text(f"video,recipe,labels\n{source.name},{recording.recipe.name},{name}\n")
    return read_sheet(folder / "sheet.csv")[0]


def test_edits_by_mouse_become_labels_that_the_sheet_accepts(page, tmp_path):
    recording = table_recording(tmp_path)
    page.goto(publish(recording, FOUND))
    drag(page, 20, 17)
    assert shown(page)[:2] == [(10, 17, 1), (17, 30, 2)]
    page.mouse.click(*point_at(page, 45))
    page.get_by_role("button", name="Delete").click()
    page.mouse.click(*point_at(page, 25))
    page.select_option("#label-step", "3")
    drag(page, 58, 52)
    expected = [(10, 17, 1), (17, 30, 3), (52, 58, 3)]
    assert shown(page) == expected
    saved = labels_of(save_into_sheet(page, recording))
    assert [(round(span.start_s, 1), round(span.end_s, 1), span.step) for span in saved] == expected
    expect(page.locator("#status")).to_contain_text("take.labels.csv")


def test_edges_run_over_neighbours_and_stop_at_the_ends(page, tmp_path):
    page.goto(publish(table_recording(tmp_path), FOUND))
    drag(page, 40.1, 15)
    drag(page, 49.9, 60.5)
    assert shown(page) == [(10, 15, 1), (15, 60, 3)]
    page.keyboard.down("Alt")
    drag(page, 15.2, 20)
    page.keyboard.up("Alt")
    assert shown(page) == [(10, 15, 1), (20, 60, 3)]
    page.mouse.dblclick(*point_at(page, 25, "found"))
    assert shown(page) == [(10, 15, 1), (20, 30, 2), (30, 60, 3)]


def test_differences_leave_out_what_is_not_scored(page, tmp_path):
    truth = "start_s,end_s,step\n8,22,1\n22,30,2\n40,45,-1\n55,60,0\n"
    page.goto(publish(table_recording(tmp_path, labels=truth), FOUND))
    marked = page.evaluate("disagreements(page.found, labels.spans)")
    assert [(stretch["start"], stretch["end"]) for stretch in marked] == [(8, 10), (20, 22), (45, 50)]


def test_everything_can_be_edited_by_keyboard(page, tmp_path):
    page.goto(publish(table_recording(tmp_path), FOUND))
    press(page, "n", "ArrowRight", "i", "n", "3", "ArrowRight", "ArrowRight", "s", "0")
    assert shown(page) == [(11, 20, 1), (20, 22, 3), (22, 30, 0), (40, 50, 3)]
    press(page, "n", "Delete", "Shift+ArrowRight", "2", "a", "Shift+ArrowRight", "o")
    assert shown(page)[2:] == [(22, 30, 0), (50, 60, 2)]
    page.fill("#label-start", "48.5")
    press(page, "Enter", "Escape")
    assert shown(page)[-1] == (48.5, 60, 2)
    press(page, *["Control+z"] * 20)
    assert shown(page) == [(10, 20, 1), (20, 30, 2), (40, 50, 3)]
    press(page, "Control+Shift+z")
    assert shown(page)[0] == (11, 20, 1)


def test_verbs_and_objects_survive_every_edit(page, tmp_path):
    truth = (
        "start_s,end_s,step,verb,objects\n"
        '0,2,1,cut,onion|knife\n1.5,2.5,,"=say ""hi"", twice",crème\n1.5,2,,hold,@pan\n3,5,2,stir,pot\n5,6,-1,,\n'
    )
    recording = recording_of(write_clock_video(tmp_path / "a.mp4"), labels=truth)
    page.goto(publish(recording, []))
    unedited = save_into_sheet(page, recording)
    assert (labels_of(unedited), actions_of(unedited)) == (labels_of(recording), actions_of(recording))

    press(page, "n", "3", "n", "Delete")
    edited = save_into_sheet(page, recording)
    assert [(span.start_s, span.step) for span in labels_of(edited)] == [(0, 3), (5, -1)]
    assert [replace(span, step=0) for span in actions_of(edited)] == [
        replace(span, step=0) for span in actions_of(recording)
    ]
    assert ",=" not in edited.labels.read_text().replace('"', "")


def test_no_span_left_is_saved_as_background(page, tmp_path):
    recording = table_recording(tmp_path)
    page.goto(publish(recording, []))
    assert labels_of(save_into_sheet(page, recording)) == [Span(0, 60, 0)]


def test_unsaved_edits_survive_a_reload_and_a_rerun(page, tmp_path):
    recording = table_recording(tmp_path)
    page.goto(publish(recording, FOUND))
    press(page, "n", "Delete")
    page.reload()
    assert shown(page) == [(20, 30, 2), (40, 50, 3)]
    expect(page.locator("#status")).to_have_text("Unsaved edits, kept in this browser")
    publish(recording, [Span(0, 60, 1)])
    page.reload()
    assert shown(page) == [(20, 30, 2), (40, 50, 3)]
    expect(page.locator("#status")).to_contain_text("before the last run")
    page.get_by_role("button", name="Reset").click()
    page.reload()
    assert shown(page) == [(0, 60, 1)]


@pytest.mark.parametrize(
    ("steps", "numbers"),
    [(["Wash up", *STEPS], [3, 4]), ([STEPS[0], "Stir the corn", STEPS[2]], [2, 3]), (STEPS[::2], [-1, 2])],
)
def test_unsaved_edits_follow_their_steps_into_a_changed_recipe(page, tmp_path, steps, numbers):
    page.goto(publish(table_recording(tmp_path), FOUND))
    press(page, "n", "Delete")
    publish(table_recording(tmp_path, steps=steps), [])
    page.reload()
    assert [step for *_, step in shown(page)] == numbers


def test_a_labels_file_changed_after_saving_is_the_newer_word(page, tmp_path):
    recording = table_recording(tmp_path)
    page.goto(publish(recording, FOUND))
    press(page, "n", "Delete")
    labelled = save_into_sheet(page, recording)
    labelled.labels.write_text("start_s,end_s,step\n1,2,3\n")
    publish(labelled, FOUND)
    page.reload()
    assert shown(page) == [(1, 2, 3)]
    expect(page.locator("#status")).to_have_text("Labels as in the sheet")


def test_a_browser_without_storage_says_so(page, tmp_path):
    page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('full'); }")
    page.goto(publish(table_recording(tmp_path), FOUND))
    press(page, "n", "Delete")
    expect(page.locator("#status")).to_contain_text("will not keep them")
