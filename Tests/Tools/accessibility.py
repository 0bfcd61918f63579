"""Reads windows through AT-SPI. libatspi asks one question at a time, which is slow for hundreds of nodes."""
import ctypes
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, TypeAlias

import dbus
from dbus.lowlevel import ErrorMessage, MethodCallMessage

Box: TypeAlias = tuple[int, int, int, int]

# From AT-SPI's enumerations of states and of coordinates.
FOCUSABLE, FOCUSED = 11, 12
IN_WINDOW = dbus.UInt32(1)
PROPERTY = ("org.freedesktop.DBus.Properties.Get", "org.a11y.atspi.Accessible")

atspi = ctypes.CDLL("libatspi.so.0")
atspi.atspi_role_get_name.restype = ctypes.c_char_p
address = dbus.SessionBus().call_blocking("org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress", "", [])
bus = dbus.bus.BusConnection(address)


class Node:
    """Something on the accessibility bus, as it was when it was read."""

    def __init__(self, peer: str, path: str) -> None:
        self.address = (peer, path)
        self.name = ""
        self.children: list[Node] = []

    def send(self, method: str, *arguments: object) -> Callable[[], Any]:
        """Returns a function that waits for the reply. That raises LookupError if the node has gone."""
        message = MethodCallMessage(*self.address, *method.rsplit(".", 1))
        message.append(*arguments)
        replies: list[Any] = []
        pending = bus.send_message_with_reply(message, replies.append, require_main_loop=False)

        def reply() -> Any:
            pending.block()
            if isinstance(replies[0], ErrorMessage):
                raise LookupError(replies[0].get_error_name())
            return replies[0].get_args_list()[0]

        return reply

    def ask(self, method: str, *arguments: object) -> Any:
        return self.send(f"org.a11y.atspi.{method}", *arguments)()

    def read(self, depth: int = 100) -> "Node":
        """Reads the names and children of this many levels, asking a whole level at once."""
        level = [self]
        for _ in range(depth):
            names = [node.send(*PROPERTY, "Name") for node in level]
            families = [node.send("org.a11y.atspi.Accessible.GetChildren") for node in level]
            for node, name, family in zip(level, names, families):
                node.name = str(name())
                # A tab holds only its own name again, and the tabs' parts are half of the centre's nodes.
                is_tab = node.has_own_name() and family() and node.role == "page tab"
                node.children = [] if is_tab else [Node(*child) for child in family()[:40]]
            level = [child for node in level for child in node.children]
        return self

    def descendants(self) -> Iterator["Node"]:
        for child in self.children:
            yield child
            yield from child.descendants()

    @cached_property
    def role(self) -> str:
        return str(atspi.atspi_role_get_name(int(self.ask("Accessible.GetRole"))).decode())

    def has_own_name(self) -> bool:
        """Older GTK makes do with the name of the class."""
        return bool(self.name) and not self.name.startswith(("Gtk", "Adw"))

    def has_state(self, state: int) -> bool:
        return bool(self.ask("Accessible.GetState")[0] >> state & 1)

    def box(self) -> Box:
        x, y, width, height = map(int, self.ask("Component.GetExtents", IN_WINDOW))
        return x, y, width, height

    def is_drawn(self) -> bool:
        return "org.a11y.atspi.Component" in self.ask("Accessible.GetInterfaces") and self.box()[2] > 0

    def is_on_top(self, window: "Node") -> bool:
        """A page switcher has a wide and a narrow set of tabs, and GTK gives a place to the hidden set too."""
        x, y, width, height = self.box()
        found = Node(*window.ask("Component.GetAccessibleAtPoint", x + width // 2, y + height // 2, IN_WINDOW))
        while found.address != self.address and not found.address[1].endswith(("/null", "/root")):
            found = Node(*found.send(*PROPERTY, "Parent")())
        return found.address == self.address


def apps() -> list[Node]:
    """The apps, with their names and their unread windows."""
    return Node("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root").read(depth=2).children
