"""Why a request over httpx failed, in plain words, and whose fault that is."""

import errno
import socket
import ssl
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar
from urllib.parse import urlsplit

import httpx

from robotslib.common.wording import quote
from robotslib.sources.transport import PROXY_WANTS_A_LOGIN, NoAnswerError

_Error = TypeVar("_Error", bound=BaseException)

_UNTRUSTED = (
    "comes from an authority that this machine does not trust, or lacks a link of its chain. "
    "Add a company's own authority to the system's store"
)
# By OpenSSL's X509_V_ERR codes. Windows and macOS have their own, and their own words for them.
_CERTIFICATE_FAULTS = {
    9: "is not valid yet",
    10: "has expired",
    18: "is self-signed, so this machine does not trust it",
    **dict.fromkeys((2, 19, 20, 21), _UNTRUSTED),
    **dict.fromkeys((62, 64), "is for another name"),
}
# Steps as httpcore's trace names them. With a proxy, these are between us and the proxy.
_CONNECTING = ("connection.connect_tcp", "connection.start_tls", "socks.connect_tcp")


@dataclass
class Attempt:
    """One request, and the step of it that failed."""

    url: str
    by_proxy: bool = False
    failed_step: str = ""
    offline: bool = True
    """No address so far had a route. One without proves nothing: many machines lack IPv6."""

    async def trace(self, event: str, facts: dict[str, BaseException]) -> None:
        step, _, outcome = event.rpartition(".")
        if outcome == "failed":
            self.failed_step = step
            codes = (getattr(cause, "errno", None) for cause in _chain(facts["exception"]))
            self.offline = self.offline and errno.ENETUNREACH in codes

    def failed_on_tls(self, error: Exception) -> bool:
        return self.failed_step.endswith("start_tls") and not isinstance(
            error, httpx.TimeoutException
        )

    def explain(self, error: Exception) -> NoAnswerError:
        if self.by_proxy and (failure := self._of_the_proxy(error)):
            return failure
        if isinstance(error, socket.gaierror) and error.errno == socket.EAI_AGAIN:
            return NoAnswerError(
                "The site's name could not be looked up. Check its spelling, and that this "
                "machine is online."
            )
        if isinstance(error, socket.gaierror | UnicodeError):
            return NoAnswerError("The site's name was not found. Check its spelling.")
        if isinstance(error, zlib.error | httpx.DecodingError):
            return NoAnswerError("The answer says that it is compressed, but can't be unpacked.")
        if invalid := _cause(error, ssl.SSLCertVerificationError):
            fault = _CERTIFICATE_FAULTS.get(invalid.verify_code)
            return NoAnswerError(
                f"The connection over https failed: the site's certificate "
                f"{fault or f'was refused, as {quote(invalid.verify_message)}'}.",
                try_other_scheme=self._is_https_on_its_own_port,
            )
        if self.failed_on_tls(error):
            return NoAnswerError(
                "The connection over https failed: the server has no https on this port, or only "
                "an outdated version.",
                try_other_scheme=True,
            )
        if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout):
            return self._not_connected(error)
        return self._broken_off()

    @property
    def _is_https_on_its_own_port(self) -> bool:
        """Then http has another port, which may be open."""
        url = urlsplit(self.url)
        return url.scheme == "https" and url.port is None

    def _of_the_proxy(self, error: Exception) -> NoAnswerError | None:
        if self.failed_step in _CONNECTING:
            return NoAnswerError(
                "This machine's proxy can't be reached, so the site was not asked. "
                "Check the proxy's settings.",
                is_ours=True,
            )
        if not isinstance(error, httpx.ProxyError) and "socks5" not in self.failed_step:
            return None
        # httpx gives a proxy's status, or its SOCKS reply, only as the error's text.
        answer = str(error).strip()
        if answer.startswith("407"):
            return NoAnswerError(PROXY_WANTS_A_LOGIN, is_ours=True)
        if answer.startswith("5") or answer.endswith(("refused.", "unreachable.")):
            return NoAnswerError(
                f"This machine's proxy could not reach the site, and says {quote(answer)}.",
                try_other_scheme=self._is_https_on_its_own_port,
            )
        return NoAnswerError(
            f"This machine's proxy did not pass the request on: {quote(answer or 'no answer')}.",
            is_ours=True,
        )

    def _not_connected(self, error: Exception) -> NoAnswerError:
        if self.offline:
            return NoAnswerError(
                "This machine has no network connection to that site.", is_ours=True
            )
        how = "did not answer" if isinstance(error, httpx.ConnectTimeout) else "refused it"
        if self._is_https_on_its_own_port:
            return NoAnswerError(
                f"The connection over https failed: the server {how}. It may serve only http, "
                "or be down.",
                try_other_scheme=True,
            )
        return NoAnswerError(f"The connection failed: the server {how}. It may be down.")

    def _broken_off(self) -> NoAnswerError:
        if self.failed_step.endswith("response_body"):
            return NoAnswerError("The connection failed before the whole answer had come.")
        cause = "The connection failed: the server hung up, or did not answer in HTTP."
        url = urlsplit(self.url)
        if url.scheme == "http" and url.port is not None:
            return NoAnswerError(f"{cause} This port may expect https.", try_other_scheme=True)
        return NoAnswerError(cause)


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__


def _cause(error: Exception, kind: type[_Error]) -> _Error | None:
    return next((cause for cause in _chain(error) if isinstance(cause, kind)), None)
