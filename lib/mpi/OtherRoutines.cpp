#include "mpi/OtherRoutines.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::mpi;

/// Each routine without its `mpi_`, and then its arguments. A `>` marks those
/// that it may write, and an indented line continues the one before.
static constexpr StringLiteral Table = R"(
add_error_class >errorclass
add_error_code errorclass >errorcode
add_error_string errorcode string
attr_delete comm keyval
attr_get comm keyval >attribute_val >flag
attr_put comm keyval attribute_val
barrier comm
barrier_init comm info >request
buffer_detach >buffer_addr >size
cancel request
cart_coords comm rank maxdims >coords
cart_get comm maxdims >dims >periods >coords
cart_map comm ndims dims periods >newrank
cart_rank comm coords >rank
cart_shift comm direction disp >rank_source >rank_dest
cart_sub comm remain_dims >newcomm
cartdim_get comm >ndims
close_port port_name
comm_accept port_name info root comm >newcomm
comm_call_errhandler comm errorcode
comm_compare comm1 comm2 >result
comm_connect port_name info root comm >newcomm
comm_create comm group >newcomm
comm_create_errhandler comm_errhandler_fn >errhandler
comm_create_from_group group stringtag info errhandler >newcomm
comm_create_group comm group tag >newcomm
comm_create_keyval comm_copy_attr_fn comm_delete_attr_fn >comm_keyval
  extra_state
comm_delete_attr comm comm_keyval
comm_disconnect >comm
comm_free >comm
comm_free_keyval >comm_keyval
comm_get_attr comm comm_keyval >attribute_val >flag
comm_get_errhandler comm >errhandler
comm_get_info comm >info_used
comm_get_name comm >comm_name >resultlen
comm_get_parent >parent
comm_group comm >group
comm_idup comm >newcomm >request
comm_idup_with_info comm info >newcomm >request
comm_join fd >intercomm
comm_remote_group comm >group
comm_remote_size comm >size
comm_set_attr comm comm_keyval attribute_val
comm_set_errhandler comm errhandler
comm_set_info comm info
comm_set_name comm comm_name
comm_spawn command argv maxprocs info root comm >intercomm >array_of_errcodes
comm_spawn_multiple count array_of_commands array_of_argv array_of_maxprocs
  array_of_info root comm >intercomm >array_of_errcodes
comm_split_type comm split_type key info >newcomm
comm_test_inter comm >flag
dims_create nnodes ndims >dims
dist_graph_create comm_old n sources degrees destinations weights info reorder
  >comm_dist_graph
dist_graph_neighbors comm maxindegree >sources >sourceweights maxoutdegree
  >destinations >destweights
dist_graph_neighbors_count comm >indegree >outdegree >weighted
errhandler_create comm_errhandler_fn >errhandler
errhandler_free >errhandler
errhandler_get comm >errhandler
errhandler_set comm errhandler
error_class errorcode >errorclass
error_string errorcode >string >resultlen
f_sync_reg >buf
file_call_errhandler fh errorcode
file_close >fh
file_create_errhandler file_errhandler_fn >errhandler
file_delete filename info
file_get_amode fh >amode
file_get_atomicity fh >flag
file_get_errhandler file >errhandler
file_get_group fh >group
file_get_info fh >info_used
file_read_all_end fh >buf >status
file_read_at_all_end fh >buf >status
file_read_ordered_end fh >buf >status
file_set_atomicity fh flag
file_set_errhandler file errhandler
file_set_info fh info
file_sync fh
file_write_all_end fh buf >status
file_write_at_all_end fh buf >status
file_write_ordered_end fh buf >status
free_mem base
get_library_version >version >resultlen
get_processor_name >name >resultlen
get_version >version >subversion
graph_create comm_old nnodes index edges reorder >comm_graph
graph_get comm maxindex maxedges >index >edges
graph_map comm nnodes index edges >newrank
graph_neighbors comm rank maxneighbors >neighbors
graph_neighbors_count comm rank >nneighbors
graphdims_get comm >nnodes >nedges
grequest_complete request
grequest_start query_fn free_fn cancel_fn extra_state >request
group_compare group1 group2 >result
group_difference group1 group2 >newgroup
group_excl group n ranks >newgroup
group_free >group
group_from_session_pset session pset_name >newgroup
group_incl group n ranks >newgroup
group_intersection group1 group2 >newgroup
group_range_excl group n ranges >newgroup
group_range_incl group n ranges >newgroup
group_rank group >rank
group_size group >size
group_translate_ranks group1 n ranks1 group2 >ranks2
group_union group1 group2 >newgroup
ibarrier comm >request
info_create >info
info_create_env >info
info_delete info key
info_dup info >newinfo
info_free >info
info_get info key valuelen >value >flag
info_get_nkeys info >nkeys
info_get_nthkey info n >key
info_get_string info key >buflen >value >flag
info_get_valuelen info key >valuelen >flag
info_set info key value
init
init_thread required >provided
initialized >flag
intercomm_create local_comm local_leader peer_comm remote_leader tag
  >newintercomm
intercomm_create_from_groups local_group local_leader remote_group
  remote_leader stringtag info errhandler >newintercomm
intercomm_merge intercomm high >newintracomm
is_thread_main >flag
keyval_create copy_fn delete_fn >keyval extra_state
keyval_free >keyval
lookup_name service_name info >port_name
op_commutative op >commute
op_free >op
open_port info >port_name
parrived request partition >flag
pcontrol level
pready partition request
pready_list length array_of_partitions request
pready_range partition_low partition_high request
publish_name service_name info port_name
query_thread >provided
register_datarep datarep read_conversion_fn write_conversion_fn
  dtype_file_extent_fn extra_state
session_call_errhandler session errorcode
session_create_errhandler session_errhandler_fn >errhandler
session_finalize >session
session_get_errhandler session >errhandler
session_get_info session >info_used
session_get_nth_pset session info n >pset_len >pset_name
session_get_num_psets session info >npset_names
session_get_pset_info session pset_name >info
session_init info errhandler >session
session_set_errhandler session errhandler
sizeof x >size
status_f082f f08_status >f_status
status_f2f08 f_status >f08_status
status_set_cancelled >status flag
test_cancelled status >flag
topo_test comm >status
type_create_keyval type_copy_attr_fn type_delete_attr_fn >type_keyval
  extra_state
type_free_keyval >type_keyval
unpublish_name service_name info port_name
win_call_errhandler win errorcode
win_complete win
win_create_dynamic info comm >win
win_create_errhandler win_errhandler_fn >errhandler
win_create_keyval win_copy_attr_fn win_delete_attr_fn >win_keyval extra_state
win_delete_attr win win_keyval
win_detach win >base
win_fence assert win
win_flush rank win
win_flush_all win
win_flush_local rank win
win_flush_local_all win
win_free >win
win_free_keyval >win_keyval
win_get_attr win win_keyval >attribute_val >flag
win_get_errhandler win >errhandler
win_get_group win >group
win_get_info win >info_used
win_get_name win >win_name >resultlen
win_lock lock_type rank assert win
win_lock_all assert win
win_post group assert win
win_set_attr win win_keyval attribute_val
win_set_errhandler win errhandler
win_set_info win info
win_set_name win win_name
win_start group assert win
win_sync win
win_test win >flag
win_unlock rank win
win_unlock_all win
win_wait win
wtick
wtime
)";

static StringMap<OtherRoutine> readTable() {
  StringMap<OtherRoutine> All;
  OtherRoutine *Current = nullptr;
  for (const StringRef Line : split(Table.trim(), '\n')) {
    SmallVector<StringRef, 8> Words;
    SplitString(Line, Words);
    const bool Continues = Current && Line.starts_with(" ");
    if (!Continues)
      Current = &All[Words.front()];
    for (StringRef Word : drop_begin(Words, Continues ? 0 : 1)) {
      const bool IsInput = !Word.consume_front(">");
      Current->Inputs |= uint64_t(IsInput) << Current->Keywords.size();
      Current->Keeps |=
          Word.ends_with("_fn") || (IsInput && Word == "attribute_val");
      Current->Keywords.push_back(Word);
    }
  }
  return All;
}

const StringMap<OtherRoutine> &mpi::otherRoutines() {
  static const StringMap<OtherRoutine> All = readTable();
  return All;
}

const OtherRoutine *mpi::findOtherRoutine(StringRef Name) {
  const StringMap<OtherRoutine> &All = otherRoutines();
  Name.consume_front("p");
  const auto Found = Name.consume_front("mpi_") ? All.find(Name) : All.end();
  return Found == All.end() ? nullptr : &Found->second;
}
