// The parameters that the rows of the routine table are written with.

#ifndef MPITC_MPI_ROUTINESLOTS_H
#define MPITC_MPI_ROUTINESLOTS_H

#include "mpi/RoutineTable.h"

namespace mpitc::mpi::table {

using enum Passing;

constexpr Slot integer(llvm::StringRef Name, Role Plays = Role::Other,
                       Passing Passed = Value) {
  return {Name, ArgumentType::Int, Plays, Passed};
}
constexpr Slot aint(llvm::StringRef Name, Role Plays = Role::Other,
                    Passing Passed = Value) {
  return {Name, ArgumentType::Aint, Plays, Passed};
}
/// An MPI_Count in every form.
constexpr Slot wide(llvm::StringRef Name, Role Plays = Role::Other,
                    Passing Passed = Value) {
  return {Name, ArgumentType::Count, Plays, Passed};
}
constexpr Slot datatype(llvm::StringRef Name, Role Plays = Role::Type,
                        Passing Passed = Value) {
  return {Name, ArgumentType::Datatype, Plays, Passed};
}
constexpr Slot choice(llvm::StringRef Name, Role Plays, Passing Passed) {
  return {Name, ArgumentType::Choice, Plays, Passed};
}
constexpr Slot other(llvm::StringRef Name, Role Plays = Role::Other,
                     Passing Passed = Value) {
  return {Name, ArgumentType::Other, Plays, Passed};
}
constexpr Slot buffer(llvm::StringRef Name, Passing Passed) {
  return choice(Name, Role::Buffer, Passed);
}
constexpr Slot count(llvm::StringRef Name) {
  return integer(Name, Role::Count).widens();
}
/// An integer result that the analysis does not follow.
constexpr Slot output(llvm::StringRef Name) {
  return integer(Name, Role::Other, Out);
}

constexpr Slot Count = count("count");
constexpr Slot Type = datatype("datatype");
constexpr Slot Comm = other("comm", Role::Comm);
constexpr Slot Op = other("op", Role::Op);
constexpr Slot StatusIn = StatusOut.passed(In);
constexpr Slot StatusInOut = StatusOut.passed(InOut);

// Requests.
constexpr Slot Requests = Request.named("array_of_requests").passed(InOut);
constexpr Slot Statuses = StatusOut.named("array_of_statuses");
constexpr Slot RequestCount = integer("count", Role::Count);

// Constructors.
constexpr Slot OldType = datatype("oldtype", Role::OldType);
constexpr Slot NewType = datatype("newtype", Role::NewType, Out);
constexpr Slot Length = integer("blocklength", Role::BlockLength).widens();
constexpr Slot Lengths =
    integer("array_of_blocklengths", Role::BlockLengths, In).widens();
constexpr Slot Stride = integer("stride", Role::Stride).widens();
constexpr Slot ByteStride = aint("stride", Role::Stride).widens();
constexpr Slot Displs =
    integer("array_of_displacements", Role::Displacements, In).widens();
constexpr Slot ByteDispls =
    aint("array_of_displacements", Role::Displacements, In).widens();
constexpr Slot Types = datatype("array_of_types", Role::Types, In);
constexpr Slot Dimensions = integer("ndims", Role::Dimensions);
constexpr Slot Sizes = integer("array_of_sizes", Role::Sizes, In).widens();
constexpr Slot Order = integer("order", Role::Order);
constexpr Slot Lower = aint("lb", Role::LowerBound).widens();
constexpr Slot Extent = aint("extent", Role::Extent).widens();
constexpr Slot Precision = integer("p", Role::Precision);
constexpr Slot ExponentRange = integer("r", Role::ExponentRange);
constexpr Slot Keyval = integer("type_keyval");
constexpr Slot Location = choice("location", Role::Location, In);
constexpr Slot Address = aint("address", Role::Result, Out);

// Messages.
constexpr Slot BufIn = buffer("buf", In);
constexpr Slot BufOut = buffer("buf", Out);
constexpr Slot SendBuf = buffer("sendbuf", In);
constexpr Slot RecvBuf = buffer("recvbuf", Out);
constexpr Slot SendCount = count("sendcount");
constexpr Slot RecvCount = count("recvcount");
constexpr Slot SendCounts = integer("sendcounts", Role::Counts, In).widens();
constexpr Slot RecvCounts = SendCounts.named("recvcounts");
constexpr Slot RootDispls =
    integer("displs", Role::Displacements, In).widens(ArgumentType::Aint);
constexpr Slot SendDispls = RootDispls.named("sdispls");
constexpr Slot RecvDispls = RootDispls.named("rdispls");
constexpr Slot SendType = datatype("sendtype");
constexpr Slot RecvType = datatype("recvtype");
constexpr Slot SendTypes = Types.named("sendtypes");
constexpr Slot RecvTypes = Types.named("recvtypes");
constexpr Slot Dest = integer("dest", Role::Destination);
constexpr Slot Source = integer("source", Role::Source);
constexpr Slot DestTag = integer("tag", Role::SendTag);
constexpr Slot SourceTag = integer("tag", Role::ReceiveTag);
constexpr Slot SendTag = DestTag.named("sendtag");
constexpr Slot RecvTag = SourceTag.named("recvtag");
constexpr Slot Root = integer("root", Role::Root);
constexpr Slot Partitions = integer("partitions", Role::Partitions);

// One-sided communication.
constexpr Slot Origin = buffer("origin_addr", In);
constexpr Slot OriginCount = count("origin_count");
constexpr Slot OriginType = datatype("origin_datatype");
constexpr Slot Result = buffer("result_addr", Out);
constexpr Slot TargetRank = Dest.named("target_rank");
constexpr Slot TargetDisp = aint("target_disp", Role::TargetDisplacement);
constexpr Slot TargetCount = count("target_count");
constexpr Slot TargetType = datatype("target_datatype");
constexpr Slot BasePointer = choice("baseptr", Role::Other, Out);
constexpr Slot Window = other("win", Role::Window);
constexpr Slot WindowSize = aint("size", Role::Size);
constexpr Slot WindowUnit =
    integer("disp_unit", Role::DisplacementUnit).widens(ArgumentType::Aint);

// Packing and files.
constexpr Slot InBuf = buffer("inbuf", In);
constexpr Slot OutBuf = buffer("outbuf", Out);
constexpr Slot Position = integer("position", Role::Position, InOut).widens();
constexpr Slot ExternalPosition = aint("position", Role::Other, InOut).widens();
constexpr Slot Representation = other("datarep", Role::Other, In);
constexpr Slot File = other("fh", Role::File);
constexpr Slot Offset("offset", ArgumentType::Offset, Role::FileOffset);
constexpr Slot ViewStart = Offset.named("disp");
constexpr Slot ElementaryType = datatype("etype", Role::ElementaryType);
constexpr Slot FileType = datatype("filetype", Role::FileType);

} // namespace mpitc::mpi::table

#endif // MPITC_MPI_ROUTINESLOTS_H
