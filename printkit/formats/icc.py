"""ICC output profiles."""

from dataclasses import dataclass
from hashlib import sha256
from io import BytesIO
from pathlib import Path

lazy from PIL import ImageCms

from printkit.core.diagnostics import SourceLocation, create_input_error
from printkit.runtime.files import BUNDLED_DIRECTORY, read_bytes

_BUNDLED_PROFILE_PATH = BUNDLED_DIRECTORY / "layouts" / "profiles" / "swop-tr003.icc"
_MAJOR_VERSION_OFFSET = 8


@dataclass(frozen=True)
class OutputProfile:
    """The ICC profile of a CMYK printing condition."""

    content: bytes
    description: str
    registered_name: str = ""  # in the ICC's registry of printing conditions

    def __repr__(self) -> str:
        """A digest stands for the content, so that the representation can be a cache key."""
        return f"OutputProfile({self.description!r}, {sha256(self.content).hexdigest()})"

    @property
    def major_version(self) -> int:
        """The major version of the ICC specification that the profile follows."""
        return self.content[_MAJOR_VERSION_OFFSET]


def load_bundled_profile() -> OutputProfile:
    """Return the default profile: SWOP on coated paper, with at most 231% ink."""
    return OutputProfile(_BUNDLED_PROFILE_PATH.read_bytes(), "SWOP, grade 3 coated paper", "CGATS TR 003")


def load_output_profile(path: Path) -> OutputProfile:
    """Read the profile at `path`, and reject it unless it converts colours to and from CMYK."""
    location, hint = SourceLocation(str(path)), "Use the CMYK profile that the shop provides, as an .icc or .icm file."
    content = read_bytes(path)
    try:
        profile = ImageCms.ImageCmsProfile(BytesIO(content))
        if (profile.profile.device_class, profile.profile.xcolor_space) != ("prtr", "CMYK"):
            raise create_input_error("This is not a CMYK output profile.", location, hint, code="invalid-profile")
        ImageCms.buildTransform(ImageCms.createProfile("sRGB"), profile, "RGB", "CMYK")
        ImageCms.buildTransform(profile, ImageCms.createProfile("sRGB"), "CMYK", "RGB")
    except (OSError, ValueError, ImageCms.PyCMSError) as error:
        message = "This is not an ICC profile, or it is damaged."
        raise create_input_error(message, location, hint, code="invalid-profile") from error
    return OutputProfile(content, profile.profile.profile_description or path.stem)
