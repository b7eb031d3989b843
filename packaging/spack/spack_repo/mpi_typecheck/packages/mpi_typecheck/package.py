"""The Spack package; docs/install.md says how to use it."""

from spack_repo.builtin.build_systems.cmake import CMakePackage

from spack.package import depends_on, license, variant, version


class MpiTypecheck(CMakePackage):
    """Finds MPI datatypes that do not fit the memory they describe."""

    # The source is a checkout, which `spack dev-build` runs in.
    has_code = False

    license("Apache-2.0")

    version("0.2.0")

    variant("fortran", default=True, description="Read Fortran too, with Flang")

    depends_on("c", type="build")
    depends_on("cxx", type="build")
    depends_on("cmake@3.25:", type="build")
    depends_on("zlib-api")
    # A scan reads Clang's headers and Flang's modules.
    depends_on(
        "llvm@22 +clang +llvm_dylib +link_llvm_dylib", type=("build", "link", "run")
    )
    depends_on("llvm +flang", when="+fortran")

    def cmake_args(self) -> list[str]:
        return [
            self.define("LLVM_ROOT", self.spec["llvm"].prefix),
            self.define("MPITC_TESTS", False),
            self.define("MPITC_WERROR", False),
            self.define_from_variant("MPITC_FORTRAN", "fortran"),
        ]
