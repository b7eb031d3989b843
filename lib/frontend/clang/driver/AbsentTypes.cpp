#include "frontend/clang/driver/AbsentTypes.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace mpitc::frontend;

namespace {
struct LibraryType {
  /// Separated by spaces.
  StringRef Names;
  /// What stands between `typedef` and the semicolon, with {0} for the name.
  const char *Declaration;
  /// Part of the name of a header that must be absent, as others differ.
  StringRef Header = {};
};
} // namespace

/// A type that a build can choose, like PetscInt or METIS's idx_t, has no place
/// here.
static constexpr LibraryType LibraryTypes[] = {
    // GLib, HDF5, NumPy, OpenCL, Python and Qt
    {"gchar", "char {0}"},
    {"gint8 npy_int8 qint8", "signed char {0}"},
    {"guchar guint8 npy_uint8 quint8", "unsigned char {0}"},
    {"gshort gint16 npy_int16 qint16", "short {0}"},
    {"gushort guint16 npy_uint16 quint16", "unsigned short {0}"},
    {"gint gint32 gboolean herr_t htri_t npy_int npy_int32 cl_int qint32",
     "int {0}"},
    {"guint guint32 npy_uint32 cl_uint quint32", "unsigned {0}"},
    {"glong npy_long", "long {0}"},
    {"gulong npy_ulong", "unsigned long {0}"},
    {"gint64 goffset hid_t npy_int64 cl_long", "__INT64_TYPE__ {0}"},
    {"guint64 npy_uint64 cl_ulong", "__UINT64_TYPE__ {0}"},
    {"hssize_t qint64", "long long {0}"},
    {"hsize_t quint64", "unsigned long long {0}"},
    {"gssize npy_intp Py_ssize_t", "__PTRDIFF_TYPE__ {0}"},
    {"gsize", "__SIZE_TYPE__ {0}"},
    {"gfloat npy_float npy_float32 cl_float", "float {0}"},
    {"gdouble npy_double npy_float64 cl_double", "double {0}"},
    {"gpointer", "void *{0}"},
    {"gconstpointer", "const void *{0}"},
    // FFTW 2 has the same names, for either precision.
    {"fftwf_complex", "float {0}[2]", "fftw3"},
    {"fftw_complex", "double {0}[2]", "fftw3"},
    {"fftwl_complex", "long double {0}[2]", "fftw3"},
    // CUDA and HIP
    {"cufftReal hipfftReal", "float {0}"},
    {"cufftDoubleReal hipfftDoubleReal", "double {0}"},
    {"cuComplex cuFloatComplex cufftComplex hipFloatComplex hipfftComplex",
     "struct __attribute__((aligned(8))) {{ float x, y; } {0}"},
    {"cuDoubleComplex cufftDoubleComplex hipDoubleComplex hipfftDoubleComplex",
     "struct __attribute__((aligned(16))) {{ double x, y; } {0}"},
    // GSL and MKL
    {"gsl_complex", "struct {{ double dat[2]; } {0}"},
    {"MKL_Complex8", "struct {{ float real, imag; } {0}"},
    {"MKL_Complex16", "struct {{ double real, imag; } {0}"},
};

/// Clang takes `typedef gint (*Compare)(void)` for a faulty declaration of
/// gint.
static bool isDeclared(const IdentifierInfo &Name, const ASTContext &Context) {
  return llvm::any_of(Context.getTranslationUnitDecl()->lookup(&Name),
                      [](const NamedDecl *Each) {
                        return !Each->isInvalidDecl() && !Each->isImplicit();
                      });
}

std::string
mpitc::frontend::declareAbsentTypes(const TokenLog &Log, ASTContext &Context,
                                    ArrayRef<std::string> AbsentHeaders) {
  llvm::DenseSet<const IdentifierInfo *> Used;
  for (const TokenLog::Entry &Each : Log.tokens())
    if (Each.Name)
      Used.insert(Each.Name);
  std::string Text;
  for (const LibraryType &Type : LibraryTypes) {
    if (llvm::none_of(AbsentHeaders, [&](StringRef Header) {
          return Header.contains(Type.Header);
        }))
      continue;
    for (const StringRef Name : llvm::split(Type.Names, ' '))
      if (const IdentifierInfo *Known = &Context.Idents.get(Name);
          Used.contains(Known) && !isDeclared(*Known, Context))
        Text +=
            "typedef " + llvm::formatv(Type.Declaration, Name).str() + ";\n";
  }
  return Text;
}
