module kinds
  ! NOTE
  integer, parameter :: wp = kind(1.0)
end module
