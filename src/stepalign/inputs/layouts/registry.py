"""The layouts that a data set may have."""

from stepalign.inputs.layouts.beoid import Beoid
from stepalign.inputs.layouts.egtea import Egtea
from stepalign.inputs.layouts.layout import Layout
from stepalign.inputs.layouts.user_sheet import UserSheet

LAYOUTS: dict[str, Layout] = {layout.name: layout for layout in (UserSheet(), Egtea(), Beoid())}
