/* The rest of the standard. A program that names one of these calls compiles with a warning, and its
   run stops if it gets there. */

typedef int MPI_File, MPI_Message, MPI_Session, MPI_Fint;
typedef void MPI_Win_errhandler_function(MPI_Win *win, int *code, ...);
typedef void MPI_File_errhandler_function(MPI_File *file, int *code, ...);

#define MPI_FILE_NULL 0
#define MPI_SESSION_NULL 0
#define MPI_MESSAGE_NULL 0
#define MPI_MESSAGE_NO_PROC 1
#define MPI_ROOT (-777)
#define MPI_MAX_PORT_NAME 256
#define MPI_MAX_DATAREP_STRING 128
#define MPI_DISPLACEMENT_CURRENT (-1)
#define MPI_DISTRIBUTE_DFLT_DARG (-1)
#define MPI_MODE_CREATE 1
#define MPI_MODE_RDONLY 2
#define MPI_MODE_WRONLY 4
#define MPI_MODE_RDWR 8
#define MPI_MODE_DELETE_ON_CLOSE 16
#define MPI_MODE_UNIQUE_OPEN 32
#define MPI_MODE_EXCL 64
#define MPI_MODE_APPEND 128
#define MPI_MODE_SEQUENTIAL 256
#define MPI_SEEK_SET 0
#define MPI_SEEK_CUR 1
#define MPI_SEEK_END 2
#define MPI_DISTRIBUTE_BLOCK 1
#define MPI_DISTRIBUTE_CYCLIC 2
#define MPI_DISTRIBUTE_NONE 3
#define MPI_TYPECLASS_INTEGER 1
#define MPI_TYPECLASS_REAL 2
#define MPI_TYPECLASS_COMPLEX 3
#define MPI_COMBINER_NAMED 1
#define MPI_COMBINER_DUP 2
#define MPI_COMBINER_CONTIGUOUS 3
#define MPI_COMBINER_VECTOR 4
#define MPI_COMBINER_HVECTOR 5
#define MPI_COMBINER_INDEXED 6
#define MPI_COMBINER_HINDEXED 7
#define MPI_COMBINER_INDEXED_BLOCK 8
#define MPI_COMBINER_HINDEXED_BLOCK 9
#define MPI_COMBINER_STRUCT 10
#define MPI_COMBINER_SUBARRAY 11
#define MPI_COMBINER_DARRAY 12
#define MPI_COMBINER_RESIZED 13
#define MPI_ERR_ACCESS 100
#define MPI_ERR_AMODE 101
#define MPI_ERR_BAD_FILE 102
#define MPI_ERR_FILE 103
#define MPI_ERR_FILE_EXISTS 104
#define MPI_ERR_FILE_IN_USE 105
#define MPI_ERR_IO 106
#define MPI_ERR_NO_SPACE 107
#define MPI_ERR_NO_SUCH_FILE 108
#define MPI_ERR_READ_ONLY 109
#define MPI_ERR_NAME 110
#define MPI_ERR_PORT 111
#define MPI_ERR_SERVICE 112
#define MPI_ERR_SPAWN 113
#define MPI_ERR_UNSUPPORTED_OPERATION 114
#define MPI_ARGV_NULL NULL
#define MPI_ARGVS_NULL NULL
#define MPI_ERRCODES_IGNORE NULL
#define MPI_UNWEIGHTED NULL
#define MPI_WEIGHTS_EMPTY NULL
#define MPI_NULL_COPY_FN NULL
#define MPI_NULL_DELETE_FN NULL
#define MPI_DUP_FN NULL
#define MPI_COMM_NULL_COPY_FN NULL
#define MPI_COMM_NULL_DELETE_FN NULL
#define MPI_COMM_DUP_FN NULL
#define MPI_TYPE_NULL_COPY_FN NULL
#define MPI_TYPE_NULL_DELETE_FN NULL
#define MPI_TYPE_DUP_FN NULL
#define MPI_WIN_NULL_COPY_FN NULL
#define MPI_WIN_NULL_DELETE_FN NULL
#define MPI_WIN_DUP_FN NULL

/* Matched probes, partitions and other requests. */
int MPI_Mprobe(), MPI_Improbe(), MPI_Mrecv(), MPI_Imrecv(), MPI_Isendrecv(),
    MPI_Isendrecv_replace(), MPI_Psend_init(), MPI_Precv_init(), MPI_Pready(), MPI_Pready_range(),
    MPI_Pready_list(), MPI_Parrived(), MPI_Grequest_start(), MPI_Grequest_complete(),
    MPI_Status_set_cancelled(), MPI_Status_set_elements(), MPI_Status_set_elements_x();

/* Collectives. */
int MPI_Alltoallw(), MPI_Ialltoallw(), MPI_Neighbor_allgather(), MPI_Neighbor_allgatherv(),
    MPI_Neighbor_alltoall(), MPI_Neighbor_alltoallv(), MPI_Neighbor_alltoallw(),
    MPI_Ineighbor_allgather(), MPI_Ineighbor_allgatherv(), MPI_Ineighbor_alltoall(),
    MPI_Ineighbor_alltoallv(), MPI_Ineighbor_alltoallw(), MPI_Barrier_init(), MPI_Bcast_init(),
    MPI_Gather_init(), MPI_Gatherv_init(), MPI_Scatter_init(), MPI_Scatterv_init(),
    MPI_Allgather_init(), MPI_Allgatherv_init(), MPI_Alltoall_init(), MPI_Alltoallv_init(),
    MPI_Alltoallw_init(), MPI_Reduce_init(), MPI_Allreduce_init(), MPI_Reduce_scatter_init(),
    MPI_Reduce_scatter_block_init(), MPI_Scan_init(), MPI_Exscan_init();

/* Intercommunicators, new processes and sessions. */
int MPI_Intercomm_create(), MPI_Intercomm_merge(), MPI_Comm_remote_size(), MPI_Comm_remote_group(),
    MPI_Comm_idup(), MPI_Comm_dup_with_info(), MPI_Comm_set_info(), MPI_Comm_get_info(),
    MPI_Comm_spawn(), MPI_Comm_spawn_multiple(), MPI_Comm_get_parent(), MPI_Comm_accept(),
    MPI_Comm_connect(), MPI_Comm_disconnect(), MPI_Comm_join(), MPI_Comm_create_from_group(),
    MPI_Open_port(), MPI_Close_port(), MPI_Publish_name(), MPI_Unpublish_name(), MPI_Lookup_name(),
    MPI_Session_init(), MPI_Session_finalize(), MPI_Group_from_session_pset();

/* Graph topologies. */
int MPI_Graph_create(), MPI_Graph_get(), MPI_Graph_map(), MPI_Graph_neighbors(),
    MPI_Graph_neighbors_count(), MPI_Graphdims_get(), MPI_Dist_graph_create(),
    MPI_Dist_graph_create_adjacent(), MPI_Dist_graph_neighbors(), MPI_Dist_graph_neighbors_count(),
    MPI_Cart_map();

/* Attributes and error codes of the program's own. */
int MPI_Keyval_create(), MPI_Keyval_free(), MPI_Attr_put(), MPI_Attr_delete(),
    MPI_Comm_create_keyval(), MPI_Comm_free_keyval(), MPI_Comm_set_attr(), MPI_Comm_delete_attr(),
    MPI_Type_create_keyval(), MPI_Type_free_keyval(), MPI_Type_set_attr(), MPI_Type_get_attr(),
    MPI_Type_delete_attr(), MPI_Win_create_keyval(), MPI_Win_free_keyval(), MPI_Win_set_attr(),
    MPI_Win_delete_attr(), MPI_Add_error_class(), MPI_Add_error_code(), MPI_Add_error_string(),
    MPI_Info_get_string();

/* Datatypes. */
int MPI_Type_create_darray(), MPI_Type_get_contents(), MPI_Type_get_envelope(), MPI_Type_get_name(),
    MPI_Type_set_name(), MPI_Type_match_size(), MPI_Type_size_x(), MPI_Type_get_extent_x(),
    MPI_Type_get_true_extent_x(), MPI_Type_create_f90_integer(), MPI_Type_create_f90_real(),
    MPI_Type_create_f90_complex(), MPI_Get_elements_x(), MPI_Pack_external(),
    MPI_Pack_external_size(), MPI_Unpack_external();

/* Windows. */
int MPI_Win_allocate_shared(), MPI_Win_shared_query(), MPI_Win_create_dynamic(), MPI_Win_attach(),
    MPI_Win_detach(), MPI_Win_set_info(), MPI_Win_get_info(), MPI_Win_set_name(),
    MPI_Win_get_name(), MPI_Win_create_errhandler(), MPI_Win_call_errhandler();

/* Files. */
int MPI_File_open(), MPI_File_close(), MPI_File_delete(), MPI_File_set_size(),
    MPI_File_preallocate(), MPI_File_get_size(), MPI_File_get_group(), MPI_File_get_amode(),
    MPI_File_set_info(), MPI_File_get_info(), MPI_File_set_view(), MPI_File_get_view(),
    MPI_File_seek(), MPI_File_seek_shared(), MPI_File_get_position(),
    MPI_File_get_position_shared(), MPI_File_get_byte_offset(), MPI_File_get_type_extent(),
    MPI_File_set_atomicity(), MPI_File_get_atomicity(), MPI_File_sync(),
    MPI_File_create_errhandler(), MPI_File_set_errhandler(), MPI_File_get_errhandler(),
    MPI_File_call_errhandler(), MPI_File_read(), MPI_File_read_all(), MPI_File_read_at(),
    MPI_File_read_at_all(), MPI_File_read_shared(), MPI_File_write(), MPI_File_write_all(),
    MPI_File_write_at(), MPI_File_write_at_all(), MPI_File_write_shared(), MPI_File_iread(),
    MPI_File_iread_all(), MPI_File_iread_at(), MPI_File_iread_at_all(), MPI_File_iread_shared(),
    MPI_File_iwrite(), MPI_File_iwrite_all(), MPI_File_iwrite_at(), MPI_File_iwrite_at_all(),
    MPI_File_iwrite_shared(), MPI_File_read_ordered(), MPI_File_read_all_begin(),
    MPI_File_read_all_end(), MPI_File_read_at_all_begin(), MPI_File_read_at_all_end(),
    MPI_File_read_ordered_begin(), MPI_File_read_ordered_end(), MPI_File_write_ordered(),
    MPI_File_write_all_begin(), MPI_File_write_all_end(), MPI_File_write_at_all_begin(),
    MPI_File_write_at_all_end(), MPI_File_write_ordered_begin(), MPI_File_write_ordered_end(),
    MPI_Register_datarep();

/* Fortran. */
int MPI_Comm_c2f(), MPI_Comm_f2c(), MPI_Errhandler_c2f(), MPI_Errhandler_f2c(), MPI_File_c2f(),
    MPI_File_f2c(), MPI_Group_c2f(), MPI_Group_f2c(), MPI_Info_c2f(), MPI_Info_f2c(),
    MPI_Message_c2f(), MPI_Message_f2c(), MPI_Op_c2f(), MPI_Op_f2c(), MPI_Request_c2f(),
    MPI_Request_f2c(), MPI_Status_c2f(), MPI_Status_f2c(), MPI_Type_c2f(), MPI_Type_f2c(),
    MPI_Win_c2f(), MPI_Win_f2c();

/* Tools. */
int MPI_T_init_thread(), MPI_T_finalize(), MPI_T_enum_get_info(), MPI_T_enum_get_item(),
    MPI_T_cvar_get_num(), MPI_T_cvar_get_info(), MPI_T_cvar_get_index(), MPI_T_cvar_handle_alloc(),
    MPI_T_cvar_handle_free(), MPI_T_cvar_read(), MPI_T_cvar_write(), MPI_T_pvar_get_num(),
    MPI_T_pvar_get_info(), MPI_T_pvar_get_index(), MPI_T_pvar_session_create(),
    MPI_T_pvar_session_free(), MPI_T_pvar_handle_alloc(), MPI_T_pvar_handle_free(),
    MPI_T_pvar_start(), MPI_T_pvar_stop(), MPI_T_pvar_read(), MPI_T_pvar_write(),
    MPI_T_pvar_reset(), MPI_T_pvar_readreset(), MPI_T_category_get_num(), MPI_T_category_get_info(),
    MPI_T_category_get_index(), MPI_T_category_get_cvars(), MPI_T_category_get_pvars(),
    MPI_T_category_get_categories(), MPI_T_category_changed();
