"""The Code pane: the lines that cite a record, and the files that it governs."""

from functools import partial

from rich.cells import cell_len
from rich.segment import Segment
from rich.text import Text

from adrtui.model.code import Tie
from adrtui.model.record import Record
from adrtui.rules.search import paths_in
from adrtui.tui import actions, theme
from adrtui.tui.pages import lines_around
from adrtui.tui.panes.pane import Listed, Pane
from adrtui.tui.rows import cell


def _leads_to(tie: Tie, wanted: str) -> bool:
    """Whether a tie is to a file with this in its path, or to a folder around it."""
    file = tie.file.casefold()
    return wanted in file or wanted.startswith(f"{file}/")


class CodePane(Pane):
    heading = "Code of"
    keys = actions.IN_THE_CODE

    def find(self, record: Record, query: str) -> Listed:
        """The cursor starts at the path that the filter asks for."""
        from adrtui.publishing.ties import code_row, code_summary

        details, wording = self.workbench.details, self.workbench.wording
        ties = details.code(record)
        empty = "Searching the code…"
        if details.searched:
            failure = wording.words(details.code_failure or details.searched.code.not_searched)
            empty = (
                f"NOT ASSESSED: {failure}" if failure else "No file cites it, and it names none. S gives it a scope."
            )
        widest = max((cell_len(code_row(each, wording)[0]) for each in ties[:500]), default=0)
        wanted = next(iter(paths_in(query.casefold())), "")
        cursor = next((at for at, each in enumerate(ties) if _leads_to(each, wanted)), 0)
        return Listed(ties, partial(self._row, widest), empty, code_summary(ties), cursor)

    def _row(self, widest: int, tie: Tie, width: int) -> list[Segment]:
        from adrtui.publishing.ties import code_row

        place, remark = code_row(tie, self.workbench.wording)
        room = max(2, min(widest, width // 2))
        # The end of a path says the most.
        place = place if len(place) <= room else "…" + place[1 - room :]
        return [cell(place, room), Segment(" "), cell(remark, width - room - 2, theme.MUTED)]

    def about(self, row: Tie) -> Text:
        """The lines around the reason, which stands in the file or in the record."""
        path = row.file if row.kind == "cited" else row.record.path
        heading = theme.plain(self.workbench.wording.path(path), theme.MUTED)
        return Text("\n").join([heading, *lines_around(self.workbench.repository, path, row.line)])

    def open_selected(self) -> str:
        """Open the selected file in the editor. Returns why that could not be done, if it could not."""
        tie: Tie | None = self.list.selected
        if not tie:
            return "There is no file to open."
        if tie.kind == "folder":
            return f"{self.workbench.wording.path(tie.file)} is a folder, and only files open."
        return self.workbench.edit(tie.file, tie.line if tie.kind == "cited" else 0)
