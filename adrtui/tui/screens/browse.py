"""The first screen: the list, with the keys that change the log or open another screen."""

from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual.binding import BindingType

from adrtui.model.findings import Finding
from adrtui.model.record import RETIRED, UNDECIDED
from adrtui.text.plain import counted
from adrtui.tui import actions, pages
from adrtui.tui.ended import Ended
from adrtui.tui.live import LiveApp
from adrtui.tui.rows import identity
from adrtui.tui.screens.listing import Listing

if TYPE_CHECKING:
    from adrtui.tui.meeting import Meeting


class Browse(Listing):
    """With `triage`, it starts with one, whose minutes go into the page `minutes` if that is named."""

    BINDINGS: ClassVar[list[BindingType]] = [*actions.bindings(actions.ACTIONS), *actions.FOLLOWING]

    def __init__(self, workbench: LiveApp, triage: bool, minutes: str, greeting: str) -> None:
        super().__init__(workbench)
        self._triage = triage
        self._minutes = minutes
        self._greeting = greeting
        self.meetings: dict[tuple[str, ...], Meeting] = {}
        """The latest triage of each choice of logs."""

    def on_mount(self) -> None:
        self.start_listing()
        self.notice.say(self._greeting)
        if self._triage:
            self.call_later(self.action_triage)
        elif len(self.workbench.repository.folders) > 1:
            self.call_later(self.action_choose_log)

    def _refuses_in_the_past(self) -> bool:
        if self.workbench.repository.tree.moment:
            self.notice.warn("This is the past, which cannot be changed. Escape goes back to today.")
        return bool(self.workbench.repository.tree.moment)

    def action_flow(self, name: str) -> None:
        from adrtui.tui.flow_table import ON_A_RECORD, ON_THE_LOG

        if self._refuses_in_the_past():
            return
        if name in ON_THE_LOG:
            self.run_flow(ON_THE_LOG[name], self._flow_ended, resumable=name == "new")
        elif record := self.record_or_warn():
            self.run_flow(ON_A_RECORD[name](record.path), self._flow_ended)

    def action_replace(self) -> None:
        from adrtui.tui.flow_table import ON_THE_LOG

        if self._refuses_in_the_past() or not (record := self.record_or_warn()):
            return
        if record.status in UNDECIDED:
            self.notice.warn(f"{record.id} is not decided yet, so there is nothing to replace. e edits it.")
        elif record.status in RETIRED:
            self.notice.warn(f"{record.id} {record.standing} already. n writes a new record.")
        else:
            given = {"supersedes": [record.path], "log": self.workbench.repository.folder_of(record)}
            self.run_flow(ON_THE_LOG["new"], self._flow_ended, given, resumable=True)

    def _flow_ended(self, ended: Ended) -> None:
        self.can_undo |= bool(ended.changes)
        for meeting in self.meetings.values():
            meeting.forget_if_undone_by(ended)
        if ended.created:
            self.go_to(ended.created)
        self.notice.tell(ended)
        self.show_keys()

    def action_fix(self) -> None:
        from adrtui.flows.repair import fix

        finding = self.list.selected
        if self._refuses_in_the_past():
            return
        if not isinstance(finding, Finding):
            self.notice.warn("F repairs a problem. Select one in the Problems tab.")
        elif finding.fixable:
            self.run_flow(partial(fix, lambda each: identity(each) == identity(finding)), self._flow_ended)
        elif finding.rule in pages.FLOW_FOR_RULE:
            self.action_flow(pages.FLOW_FOR_RULE[finding.rule])
        else:
            remedy = self.workbench.wording.words(finding.remedy)
            self.notice.warn(f"This has no unambiguous repair. {remedy} Enter goes to the line.")

    def action_edit(self) -> None:
        from adrtui.flows.convert import convert, is_worth_converting

        if self._refuses_in_the_past():
            return
        if isinstance(self.list.selected, Finding):
            self.action_open()
        elif record := self.record_or_warn():

            def edit(ended: object = None) -> None:
                self.notice.fail(self.workbench.edit(record.path))

            if is_worth_converting(self.workbench.repository, record):
                self.run_flow(partial(convert, record.path), edit)
            else:
                edit()

    def action_triage(self) -> None:
        from adrtui.checks.agenda import agenda
        from adrtui.tui.meeting import Meeting
        from adrtui.tui.screens.triage import Triage

        if self._refuses_in_the_past():
            return
        repository = self.workbench.repository
        due, deferred = agenda(repository)
        remark = (
            f"{counted(len(deferred), 'proposal is', 'proposals are')} deferred to a later day." if deferred else ""
        )
        meeting = self.meetings.get(repository.folders)
        if meeting and meeting.goes_on:
            remark = "This is the meeting that you left." + " Escape shows its minutes." * bool(due)
        elif due:
            meeting = self.meetings[repository.folders] = Meeting(repository)
        else:
            self.notice.say(f"There is nothing to triage. {remark or 'No record is Proposed or a draft.'}")
            return
        paths = dict.fromkeys(each.path for each in due)
        meeting.queue = list(dict.fromkeys([*meeting.queue, *paths]))
        start = next((at for at, path in enumerate(meeting.queue) if path in paths), len(meeting.queue))
        triage = Triage(self.workbench, meeting, start, self._minutes, remark)
        self.app.push_screen(triage, partial(self._triage_ended, meeting))

    def _triage_ended(self, meeting: "Meeting", result: object) -> None:
        if meeting.has_unkept_minutes:
            self.notice.warn("The minutes are not saved yet. t goes back to the meeting.")
        elif meeting.is_saved(self.workbench.repository):
            self.notice.say(f"The minutes are in {self.workbench.wording.path(meeting.saved_in)}.")

    def action_choose_log(self) -> None:
        from adrtui.tui.screens.overlays import log_picker

        if len(self.workbench.logs) < 2:
            self.notice.say("This is the repository's only log.")
            return
        are_all_open = len(self.workbench.repository.folders) == len(self.workbench.logs)
        self.app.push_screen(log_picker(self.workbench.logs, are_all_open), self._open_log)

    def _open_log(self, folder: str | None) -> None:
        if folder:
            self.workbench.reload_soon(folder)

    def action_review(self) -> None:
        from adrtui.tui.screens.overlays import ReviewPage

        self.app.push_screen(ReviewPage(self.workbench))

    def action_help(self) -> None:
        self.show_help(actions.GROUPS)
