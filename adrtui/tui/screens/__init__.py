"""The screens: browsing, triage, a flow, and the pages that open over them."""
